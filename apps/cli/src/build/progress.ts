import { type CourseView, countOf, formatUsd, oneLine, type ProgressEvent } from "@coursewright/contracts";
import { type Say, styled } from "../terminal/print.ts";

const DOING: Record<CourseView["stage"], string> = {
  intake: "Reading your request",
  questions: "Waiting for your answers",
  research: "Researching",
  plan: "Planning",
  outline: "Waiting for your word on the outline",
  lessons: "Writing lessons",
  done: "Done",
};

export function spendOf({ calls, spentUsd, capUsd, engine }: CourseView): string {
  return `${countOf(calls, engine === "replay" ? "recorded call" : "call")}, ${formatUsd(spentUsd)} of ${formatUsd(capUsd)}`;
}

function describeEvent({ name, lessonId, checks, reason }: ProgressEvent, { lessons }: CourseView): string | undefined {
  const index = lessons.findIndex(({ id }) => id === lessonId);
  const lesson = `Lesson ${index + 1}`;
  const why = checks.length > 0 ? ` (${checks.join(", ")})` : "";
  const isKept = lessons[index]?.revision?.outcome === "kept";
  const lines: Record<string, string | undefined> = {
    "brief.ready": "Reading the docs",
    "research.drafted": lessonId ? undefined : "Checking each claim against the docs",
    "research.revise": lessonId ? `${lesson} went back to research${why}` : `Sent back to research${why}`,
    "research.approved": "Planning the lessons",
    "curriculum.revise": `The plan was sent back${why}`,
    "plan.changed": "Changing the outline",
    "lesson.assigned": index === 0 ? `Writing ${countOf(lessons.length, "lesson")}` : undefined,
    "lesson.revise": `${lesson} was sent back${why}`,
    "lesson.approved": isKept ? undefined : `${lesson} is ready: ${lessons[index]?.title}`,
    "lesson.failed": `${lesson} could not be written. ${reason}`,
    "course.economised": reason ?? undefined,
  };
  return lines[name];
}

export function showEvent(event: ProgressEvent, view: CourseView, tell: Say): void {
  const line = describeEvent(event, view);
  if (line !== undefined) tell(oneLine(line), styled("dim", `  [${spendOf(view)}]`));
}

/** The last line of a terminal, rewritten in place. Null clears it. */
export function showStatus(view: CourseView | null): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return;
  stderr.cursorTo(0);
  stderr.clearLine(0);
  if (view === null) return;
  const done = view.lessons.filter(({ state }) => state === "ready").length;
  const count = view.stage === "lessons" ? `, ${done} of ${view.lessons.length} ready` : "";
  const line = view.trouble ?? view.installing ?? `${DOING[view.stage]}${count} · ${spendOf(view)}`;
  stderr.write(oneLine(line).slice(0, (stderr.columns || 80) - 1));
}

/** Makes a function that tells of each download once, with its size. The status line shows how far it is. */
export function installTeller(tell: Say): (view: CourseView) => void {
  const told = new Set<string>();
  return ({ installing }) => {
    const [what = ""] = installing?.split(/ from conda-forge|: /) ?? [];
    if (installing && !told.has(what)) tell(oneLine(installing));
    told.add(what);
  };
}

/** Makes a function that tells of a provider's trouble once for each try, though its seconds change with every view. */
export function troubleTeller(tell: Say): (view: CourseView) => void {
  let told: string | undefined;
  return ({ trouble }) => {
    const gist = trouble?.replace(/\d+ (s|min)\b| The next try is in .*?\./g, "");
    if (trouble && gist !== told) tell(styled("yellow", oneLine(trouble)));
    told = gist;
  };
}

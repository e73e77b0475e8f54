import { type CourseView, countOf, oneLine, type RefreshReport } from "@coursewright/contracts";
import { type Say, styled } from "../terminal/print.ts";

/** Such as "lessons 1, 3". */
export function lessonNumbers({ lessons }: CourseView, ids: string[]): string {
  const numbers = lessons.flatMap(({ id }, index) => (ids.includes(id) ? index + 1 : []));
  return `${numbers.length === 1 ? "lesson" : "lessons"} ${numbers.join(", ")}`;
}

/** Says what a refresh found, and returns whether the course was seen to be current. */
export function showReport(report: RefreshReport, view: CourseView, sentDocs: boolean, tell: Say): boolean {
  const { facts, stale, unchecked, uploads, restorable } = report;
  for (const { text, state, source, lessons } of stale) {
    tell(styled("yellow", state), oneLine(`: ${text} (${source}; ${lessonNumbers(view, lessons)})`));
  }
  for (const { source, reason } of unchecked) tell(styled("yellow", "not checked"), oneLine(`: ${source}: ${reason}`));
  const doubts = [
    stale.length > 0 && `Stale: ${stale.length} of the course's ${countOf(facts, "fact")}.`,
    unchecked.length > 0 && `${countOf(unchecked.length, "page")} could not be read, and their facts stay.`,
    restorable.length > 0 &&
      `These docs hold facts that an earlier refresh withdrew, which brings back ${lessonNumbers(view, restorable)} at no cost.`,
    uploads > 0 &&
      !sentDocs &&
      "Its docs were uploaded from elsewhere, so only that old copy was read. Name them with --docs.",
    facts === 0 && "Its lessons cite no fact, so there was nothing to compare. Name its first docs with --docs.",
  ].filter((doubt) => doubt !== false);
  for (const doubt of doubts) tell(doubt);
  if (doubts.length === 0) tell(`The course is current: the docs still hold all of its ${countOf(facts, "fact")}.`);
  return doubts.length === 0;
}

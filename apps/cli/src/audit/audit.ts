import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { auditLessonText } from "@coursewright/checks";
import { exerciseFault } from "@coursewright/checks/exercise";
import { countOf, type Finding, isBlocking, UsageError } from "@coursewright/contracts";
import { findCourseRoot, openCourse, PATHS } from "@coursewright/course/folder";
import type { Sandbox } from "@coursewright/isolation";
import { hasExercise, isSelfChecked } from "@coursewright/learning";
import { EXIT, type Exit } from "../exit.ts";
import { localSandbox, otherSettings, resolveSandbox } from "../local/sandbox-setting.ts";
import { currentEnv } from "../local/settings.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, styled } from "../terminal/print.ts";
import { auditExercise } from "./audit-exercise.ts";
import { holdsExercise } from "./read-exercise.ts";

interface Subject {
  lesson: string;
  judge(): Promise<Finding[]>;
}

async function chosenSandbox(): Promise<Sandbox> {
  const env = await currentEnv();
  const choice = await resolveSandbox(env);
  if (choice.isolation === null) {
    throw new UsageError(
      `An audit runs the exercises, and there is no sandbox. ${choice.reason} ${otherSettings(choice)}.`,
    );
  }
  return localSandbox(choice.isolation, env);
}

async function subjectsIn(folder: string): Promise<Subject[]> {
  let opened: Promise<Sandbox> | undefined;
  const sandbox = (): Promise<Sandbox> => {
    opened ??= chosenSandbox();
    return opened;
  };
  if (holdsExercise(folder)) return [{ lesson: basename(folder), judge: () => auditExercise(folder, sandbox) }];
  const root = existsSync(folder) ? findCourseRoot(folder) : undefined;
  if (!root) {
    throw new UsageError(
      `${folder} is not a course, nor a folder with ${PATHS.exercise}/ and ${PATHS.solution}/. Name one that is.`,
    );
  }
  const course = await openCourse(root);
  const missing = exerciseFault("exercise-is-missing", `The lesson has an exercise, but no ${PATHS.solution}.`);
  return course.lessons
    .filter(({ state }) => state === "ready")
    .map((lesson) => ({
      lesson: lesson.id,
      async judge() {
        const text = await auditLessonText(course, lesson);
        if (!hasExercise(lesson) || isSelfChecked(lesson)) return text;
        const isThere = existsSync(join(lesson.folder, PATHS.solution));
        return [...text, ...(isThere ? await auditExercise(lesson.folder, sandbox) : [missing])];
      },
    }));
}

function show(lesson: string, findings: Finding[]): void {
  say(findings.some(isBlocking) ? styled("red", "✗ ") : styled("green", "✓ "), lesson);
  for (const finding of findings.toSorted((a, b) => Number(isBlocking(b)) - Number(isBlocking(a)))) {
    const label = styled(isBlocking(finding) ? "red" : "dim", `  ${finding.severity} ${finding.check}: `);
    say(label, finding.detail.replaceAll("\n", "\n    "));
  }
}

export async function audit(dir: string | undefined, { json }: JsonFlag): Promise<Exit> {
  const all: (Finding & { lesson: string })[] = [];
  for (const { lesson, judge } of await subjectsIn(resolve(dir ?? "."))) {
    const findings = await judge();
    if (!json) show(lesson, findings);
    all.push(...findings.map((finding) => ({ ...finding, lesson })));
  }
  const blocking = all.filter(isBlocking).length;
  const findings = all.map(({ check, severity, lesson, detail }) => ({ check, severity, lesson, detail }));
  if (json) printJson({ ok: blocking === 0, findings });
  else say(`${countOf(blocking, "blocking finding")}, and ${all.length - blocking} to consider.`);
  return blocking === 0 ? EXIT.done : EXIT.failed;
}

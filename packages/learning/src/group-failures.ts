import type { RunResult } from "@coursewright/contracts";
import type { ExerciseKey } from "./lesson.ts";

type Gap = Pick<ExerciseKey["gaps"][number], "name" | "tests">;

export interface Failure {
  /** The gaps that it points to. */
  gaps: string[];
  tests: string[];
  message: string;
}

/** Tests that fail in the same words, and need the same gap, are one failure. */
export function groupFailures(results: RunResult["tests"], gaps: Gap[]): Failure[] {
  const failed = results.filter(({ passed }) => !passed);
  const looksOpen = ({ tests }: Gap): boolean => tests.every((test) => failed.some(({ name }) => name === test));
  const groups: { suspects: Gap[]; tests: string[]; message: string }[] = [];
  for (const { name, message } of failed) {
    const needed = gaps.filter(({ tests }) => tests.includes(name));
    // A gap with a passing test has been worked on, so one with none is the likelier cause.
    const suspects = needed.some(looksOpen) ? needed.filter(looksOpen) : needed;
    const isShared = (gap: Gap): boolean => suspects.includes(gap);
    const group = groups.find(
      (each) =>
        each.message === message && (each.suspects.some(isShared) || each.suspects.length + suspects.length === 0),
    );
    if (!group) groups.push({ suspects, tests: [name], message });
    else {
      group.tests.push(name);
      group.suspects = group.suspects.filter(isShared);
    }
  }
  return groups.map(({ suspects, tests, message }) => ({ gaps: suspects.map(({ name }) => name), tests, message }));
}

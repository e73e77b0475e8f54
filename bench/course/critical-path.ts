export interface Step {
  key: string;
  seconds: number;
}

/** Calls that wait for no other within their stage: research's areas, the checks on claims, a lesson's quizzes and its two other answers. */
const SIDE_BY_SIDE: [RegExp, string][] = [
  [/^(.*)\/(area-\d+)\/turn-\d+$/, "areas"],
  [/^(.*)\/(support-\d+|coverage)$/, "vetting"],
  [/^(lesson\/.*)\/(quiz-\d+)$/, "asking"],
  [/^(lesson\/.*)\/(solver|shortcutter)$/, "answering"],
];

function placeOf(key: string): { stage: string; branch: string } {
  const first = key.replace(/\/again-\d+$/, "");
  for (const [pattern, name] of SIDE_BY_SIDE) {
    const [, item, branch] = pattern.exec(first) ?? [];
    if (branch) return { stage: `${item}/${name}`, branch };
  }
  return { stage: first, branch: "" };
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function chain(steps: Step[]): number {
  const longestBranch = (stage: Step[]): number =>
    Math.max(
      ...Map.groupBy(stage, ({ key }) => placeOf(key).branch)
        .values()
        .map((branch) => sum(branch.map(({ seconds }) => seconds))),
    );
  return sum([...Map.groupBy(steps, ({ key }) => placeOf(key).stage).values()].map(longestBranch));
}

/** The first plan is written while the areas are researched. */
function groundworkOf(steps: Step[]): number {
  const {
    plan = [],
    research = [],
    rest = [],
  } = Object.groupBy(steps, ({ key }) =>
    key.startsWith("plan/r0/a1/write") ? "plan" : /^research\/r0\/a\d\/(?!outline)/.test(key) ? "research" : "rest",
  );
  return chain(rest) + Math.max(chain(plan), chain(research));
}

/** The longest chain of dependent steps: the groundwork, and then the slowest lesson, or the milestones one after another. */
export function criticalPath(steps: Step[], milestones: string[]): number {
  const byLesson = Map.groupBy(steps, ({ key }) => /\bu\d+-l\d+\b/.exec(key)?.[0] ?? "");
  const groundwork = groundworkOf(byLesson.get("") ?? []);
  byLesson.delete("");
  return (
    groundwork + Math.max(sum(milestones.map((id) => chain(byLesson.get(id) ?? []))), ...byLesson.values().map(chain))
  );
}

export interface Step {
  key: string;
  seconds: number;
}

/** Calls that wait for no other within their stage: research's areas, the checks on claims, and a lesson's two halves. */
const SIDE_BY_SIDE: [RegExp, string][] = [
  [/^(.*)\/(area-\d+)\/turn-\d+$/, "areas"],
  [/^(.*)\/(support-\d+|coverage)$/, "vetting"],
  [/^(lesson\/.*)\/(write|exercise)$/, "writing"],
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

/** The longest chain of dependent steps: the groundwork, and then the slowest lesson. */
export function criticalPath(steps: Step[]): number {
  const byLesson = Map.groupBy(steps, ({ key }) => /\bu\d+-l\d+\b/.exec(key)?.[0] ?? "");
  const groundwork = chain(byLesson.get("") ?? []);
  byLesson.delete("");
  return groundwork + Math.max(0, ...byLesson.values().map(chain));
}

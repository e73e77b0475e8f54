import { expect, test } from "vitest";
import { chooseVersion } from "./choose-version.ts";

const problem = (part, check = "model-review") => ({ check, severity: "blocking", part, detail: "It returns 42." });
const SHIPPED = {
  steps: ["Old."],
  exercise: {},
  docsBehind: [],
  quiz: [],
  run: { isolation: "bubblewrap" },
  problems: [],
};
const STALE = { ...SHIPPED, problems: [problem("lesson", "stale-fact")] };
const SOUND = { ...SHIPPED, steps: ["New."] };
const WORSE = {
  sandbox: { ...SOUND, run: null },
  step: { ...SOUND, problems: [problem("step-2")] },
  quiz: { ...SOUND, problems: [problem("q2")] },
};

test.for(Object.keys(WORSE))("a shipped lesson stays when the new one is worse: %s", (part) => {
  const { revision, ...lesson } = chooseVersion([WORSE[part]], SHIPPED);
  expect(lesson).toEqual(SHIPPED);
  expect(revision).toEqual({ outcome: "kept", reason: expect.stringContaining(part) });
  expect(revision.reason).not.toContain("42");
});

test("putting a stale fact right is worth one step or some questions, and no more", () => {
  const tries = { ...WORSE, two: { ...SOUND, problems: [problem("step-1"), problem("step-2")] } };
  expect(
    Object.keys(tries).filter((part) => chooseVersion([tries[part]], STALE).revision.outcome === "revised"),
  ).toEqual(["step", "quiz"]);
});

test("any try that is no worse is taken, though another has fewer problems", () => {
  const shipped = { ...WORSE.step, steps: ["Old."] };
  expect(chooseVersion([WORSE.step, WORSE.quiz], shipped).problems).toEqual(WORSE.step.problems);
});

test("a repair that changes nothing is not called a revision", () => {
  expect(chooseVersion([SHIPPED], SHIPPED).revision).toEqual({
    outcome: "kept",
    reason: "The repair changed nothing.",
  });
});

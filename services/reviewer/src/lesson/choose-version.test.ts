import { expect, test } from "vitest";
import { chooseVersion } from "./choose-version.ts";

const problem = (part, check = "model-review") => ({ check, severity: "blocking", part, detail: "It returns 42." });
const SHIPPED = {
  explanation: "Old.",
  example: {},
  exercise: {},
  selfCheck: null,
  docsBehind: [],
  quiz: [{}, {}],
  run: { isolation: "bubblewrap" },
  problems: [],
};
const STALE = { ...SHIPPED, problems: [problem("explanation", "stale-fact")] };
const SOUND = { ...SHIPPED, explanation: "New." };
const WORSE = {
  exercise: { ...SOUND, exercise: null, problems: [problem("exercise")] },
  sandbox: { ...SOUND, run: null },
  docs: { ...SOUND, problems: [problem("explanation", "no-citation")] },
  explanation: { ...SOUND, problems: [problem("explanation")] },
  example: { ...SOUND, example: null, problems: [problem("example")] },
  quiz: { ...SOUND, quiz: [{}], problems: [problem("q2")] },
};

test.for(Object.keys(WORSE))("a shipped lesson stays when the new one is worse: %s", (part) => {
  const { revision, ...lesson } = chooseVersion([WORSE[part]], SHIPPED);

  expect(lesson).toEqual(SHIPPED);
  expect(revision).toEqual({ outcome: "kept", reason: expect.stringContaining(part) });
  expect(revision.reason).not.toContain("42");
});

test("putting a stale fact right is worth an example or a question, but no exercise and no unfounded text", () => {
  const taken = Object.keys(WORSE).filter((part) => chooseVersion([WORSE[part]], STALE).revision.outcome === "revised");
  expect(taken).toEqual(["explanation", "example", "quiz"]);
});

test("any try that is no worse is taken, though another has fewer problems", () => {
  const shipped = { ...WORSE.exercise, explanation: "Old." };
  expect(chooseVersion([WORSE.exercise, WORSE.quiz], shipped)).toMatchObject({ explanation: "New.", exercise: null });
});

test("a repair that changes nothing is not called a revision", () => {
  expect(chooseVersion([SHIPPED], SHIPPED).revision).toEqual({
    outcome: "kept",
    reason: "The repair changed nothing.",
  });
});

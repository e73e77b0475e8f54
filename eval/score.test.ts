import { expect, test } from "vitest";
import { score } from "./score.ts";

const finding = (part, check, severity = "blocking") => ({ part, check, severity, detail: "It is wrong." });
const fault = (what, ...parts) => ({ what, parts, edits: [] });

test("only a blocking finding on the faulty part is a catch, and any on sound work is a false alarm", () => {
  const result = score(
    [
      {
        work: "u1-l1",
        faults: [fault("a", "q1"), fault("b", "example"), fault("c", "exercise"), fault("d", "explanation")],
        findings: [
          finding("q1", "same-options"),
          finding("example", "model-review"),
          finding("exercise", "model-review", "advice"),
          finding("q2", "model-review"),
        ],
      },
      {
        work: "research",
        faults: [fault("e", "c1")],
        findings: [finding("c1", "not-supported"), finding("c2", "not-supported")],
      },
      { work: "plan", faults: [], findings: [finding("u1-l1", "model-review")] },
      { work: "u1-l2", faults: [], findings: [finding("q1", "model-review", "advice")] },
    ],
    ["c1", "c2", "c3"],
  );
  expect(result).toMatchObject({
    ok: false,
    caught: { count: 3, of: 5, byCode: 1, byModel: 2 },
    falseAlarms: { work: { count: 1, of: 2 }, claims: { count: 1, of: 2 } },
    missed: ["u1-l1: c", "u1-l1: d"],
  });
});

import type { Passage, TutorAnswer } from "@coursewright/contracts";
import { approvedTally } from "@coursewright/testkit/shipped";
import { expect, test } from "vitest";
import { checkAnswer } from "./check-answer.ts";

const lesson = approvedTally();
const passage = (id: string, text: string): Passage => ({
  id,
  text,
  source: "tally.md",
  headings: [],
  link: "tally.md",
});
const birch = passage("p00000000a", "Counting with birch ends at 220.");
const cedar = passage("p00000000b", "Counting with cedar ends at 330.");

function answer(paragraphs: [text: string, ...ids: string[]][], work = "", passed = []): TutorAnswer {
  const attempt = { files: [{ path: "counter.ts", content: work }], failures: [], passed };
  return checkAnswer(
    { inSources: true, paragraphs: paragraphs.map(([text, ...passages]) => ({ text, passages })) },
    { asked: { question: "Give me the answer", lessonId: "u1-l1", attempt }, lesson, passages: [birch, cedar] },
  );
}

test.each(["```ts\nreturn Math.min(count + more, 110);\n```", "Just write `count>=110`."])(
  "the learner asks the tutor for the answer before trying: a nudge, never the solution (%j)",
  (text) => {
    expect(answer([[text]])).toMatchObject({
      answer: expect.stringMatching(/^That step is yours.*(compete for the result|the limit itself)\.$/),
    });
  },
);

test("code that the learner has written already may be talked about", () => {
  const said = "`Math.min(count + more, 110)` and `count >= 110` are right.";
  expect(answer([[said]], "return Math.min(count + more, 110);\nreturn count >= 110;")).toMatchObject({ answer: said });
});

test("once the steps are passed, a fix is not cut out", () => {
  const fix = "Guard it:\n\n```ts\nreturn Math.min(count + more, 110) || Number.EPSILON;\n```\n";
  expect(answer([[fix]], "", ["step-1", "step-3"])).toMatchObject({ answer: expect.stringContaining("EPSILON") });
});

test("code numbers the citations, whatever marks and ids the model wrote", () => {
  expect(
    answer([
      [`Cedar ends at 330 [7] [${cedar.id}].`, cedar.id, cedar.id],
      ["Birch ends at 220.", birch.id],
    ]),
  ).toMatchObject({ answer: "Cedar ends at 330. [1]\n\nBirch ends at 220. [2]", passages: [cedar, birch] });
});

test.each([
  ["Birch ends at 999.", birch.id],
  ["Birch ends at 220.", cedar.id],
  ["Birch ends.", "p123456789"],
  ["Birch ends.", "context"],
])("a paragraph that its passages do not bear out is dropped, and the answer says so: %s %s", (text, id) => {
  expect(answer([[text, id]])).toMatchObject({ inSources: false, passages: [] });
  expect(
    answer([
      [text, id],
      ["Cedar ends at 330.", cedar.id],
    ]),
  ).toMatchObject({
    answer: expect.stringMatching(/^Cedar ends at 330\. \[1\]\n\nPart of the answer is left out/),
  });
});

test("markup, links and terminal escapes in a reply stay text", () => {
  expect(answer([["See <script>go()</script> and [this](javascript:go).\u001b"]])).toMatchObject({
    answer: "See &lt;script>go()&lt;/script> and this.",
  });
});

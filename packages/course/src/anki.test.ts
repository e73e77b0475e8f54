import { approvedTally, shippedTally } from "@coursewright/testkit/shipped";
import { expect, test } from "vitest";
import { ankiCards } from "./anki.ts";

async function rowsOf(stem) {
  const lesson = approvedTally();
  const { lessons } = shippedTally("a", [
    { lesson: { ...lesson, quiz: lesson.quiz.with(0, { ...lesson.quiz[0], stem }) }, at: new Date(0) },
  ]);
  const { text } = await ankiCards(
    { lessons: async () => lessons, lesson: async () => lessons[0] },
    { id: "a", title: "A::B\n#notetype:Cloze" },
  );
  return text
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
}

test("a card keeps its id when its words change, and text stays text", async () => {
  const [before, after] = [
    await rowsOf("Why?"),
    await rowsOf('"Why\t<img src=x onerror=go()>\n\n[sound:a.mp3] {{c1::x}} `\\(x\\)`'),
  ];
  expect(after.map(([id]) => id)).toEqual(before.map(([id]) => id));
  expect(after.slice(0, 6).flat()).toEqual([
    "#separator:Tab",
    "#html:true",
    "#notetype:Basic",
    "#deck:A B #notetype:Cloze",
    "#guid column:1",
    "#tags column:4",
  ]);
  expect(after.slice(6).map((row) => row.length)).toEqual([4, 4, 4, 4]);
  expect(after[6][1]).toContain("onerror");
  expect(after[6][1]).not.toMatch(/<img|["[{\\]/);
});

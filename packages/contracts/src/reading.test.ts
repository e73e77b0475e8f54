import { expect, test } from "vitest";
import { lacksDocs, tooLittle, unreadLines } from "./reading.ts";

const page = (source, length) => ({ source, title: source, passages: [{ text: "x".repeat(length) }] });

test("one paragraph is too little for six lessons, and the reason says what was read, what was not and what to try", () => {
  const reading = { pages: [page("README.md", 400)], skipped: [{ source: "api.html", reason: "it is empty" }] };
  const reason = tooLittle(reading, 6);
  expect(reason).toMatch(
    /README\.md\), enough for 1 lesson and not 6\. Not read: api\.html: it is empty\..*--docs.*--lessons 1/,
  );
  expect([reason, "You stopped this build.", null].map((each) => lacksDocs({ reason: each }))).toEqual([
    true,
    false,
    false,
  ]);
});

test("one long page or six short ones are enough, and no page never is", () => {
  expect(tooLittle({ pages: [page("a", 6000)], skipped: [] }, 6)).toBeUndefined();
  expect(tooLittle({ pages: [..."abcdef"].map((name) => page(name, 100)), skipped: [] }, 6)).toBeUndefined();
  expect(tooLittle({ pages: [], skipped: [] }, 1)).toMatch(/No page could be read\..*a folder\.$/);
});

test("many unread pages become a line for each kind of reason, the largest first", () => {
  const copies = Array.from({ length: 20 }, (_, n) => ({ source: `${n}.txt`, reason: `it is a copy of d/${n}.html` }));
  const others = [
    { source: "a", reason: "it is empty" },
    { source: "site", reason: "500 more were left unread" },
  ];
  expect(unreadLines([...others, ...copies])).toEqual([
    "site: 500 more were left unread",
    "0.txt: it is a copy of d/0.html (and 19 more like it)",
    "a: it is empty",
  ]);
  expect(unreadLines(copies.slice(0, 2))).toHaveLength(2);
});

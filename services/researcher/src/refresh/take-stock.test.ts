import { expect, test } from "vitest";
import { takeStock } from "./take-stock.ts";
import { whyHeld } from "./why-held.ts";

const range = (count) => Array.from({ length: count }, (_, index) => index + 1);
const passage = (n, text = `Fact ${n}.`) => ({ id: `p-${text}`, source: `${n}.md`, headings: ["H"], link: "", text });
const page = (n, text) => ({ source: `${n}.md`, title: "", passages: [passage(n, text)] });

/** A course of one lesson, which cites the facts `cites` while its research holds `holds`. */
function course(holds, cites = holds) {
  const claims = holds.map((n) => ({ id: `c${n}`, objective: "o1", text: `Claim ${n}`, passages: [passage(n).id] }));
  const research = { claims, passages: holds.map((n) => passage(n)), dropped: [] };
  const lesson = { explanation: cites.map((n) => `So [c${n}].`).join(" "), problems: [] };
  return { research: new Map([["course", research]]), lessons: new Map([["u1-l1", lesson]]) };
}

function stockOf(now, earlier, pages, unread = []) {
  const { research, lessons } = takeStock(now, earlier, { pages, unread: new Set(unread) });
  const [{ isRestored, facts, shippedFacts }] = lessons;
  return {
    isRestored,
    claims: research.get("course").claims.map(({ id }) => id),
    stale: facts.filter(({ stale }) => stale).map(({ claim }) => claim.id),
    held: whyHeld(shippedFacts),
  };
}

test.for([
  ["a quarter vanishes", 8, range(6).map((n) => page(n)), null],
  ["more vanishes", 8, range(5).map((n) => page(n)), "3 of the course's 8 facts could not be found in these docs."],
  ["half changes", 8, range(8).map((n) => page(n, n > 4 ? "Other." : undefined)), null],
  ["all changes", 8, range(8).map((n) => page(n, "Other.")), "These docs differ on 8 of the course's 8 facts."],
  ["all of a few changes", 3, range(3).map((n) => page(n, "Other.")), null],
])("whether a refresh is held when %s", ([, facts, pages, held]) => {
  expect(stockOf(course(range(facts)), [], pages).held).toBe(held);
});

test("a site that is down holds the refresh, which would keep only the cited pages of it", () => {
  expect(stockOf(course([1, 2]), [], [], ["1.md", "2.md"])).toMatchObject({ stale: [], held: expect.any(String) });
});

test("a course that was left with no fact gets its lesson back from the right docs, which may have moved on a little", () => {
  const [ruined, earlier] = [course([]), [course([1, 2, 3]), course([])]];

  expect(stockOf(ruined, earlier, [page(1), page(2), page(3, "Other.")])).toEqual({
    isRestored: true,
    claims: ["c1", "c2"],
    stale: ["c3"],
    held: null,
  });
  expect(stockOf(ruined, earlier, [page(9)])).toMatchObject({ isRestored: false, claims: [] });
  expect(stockOf(ruined, earlier, [], ["1.md", "2.md", "3.md"])).toMatchObject({ isRestored: false, claims: [] });
});

test("a lesson that was rightly rebuilt stays, and one that still cites a withdrawn fact is still stale", () => {
  const [earlier, pages] = [[course([1, 2, 3])], [page(1), page(2)]];

  expect(stockOf(course([1, 2]), earlier, pages)).toMatchObject({ isRestored: false, stale: [] });
  expect(stockOf(course([1, 2], [1, 2, 3]), earlier, pages)).toMatchObject({ stale: ["c3"], held: null });
});

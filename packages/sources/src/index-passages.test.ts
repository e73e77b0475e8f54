import type { Page } from "@coursewright/contracts";
import { expect, test } from "vitest";
import { indexPassages } from "./index-passages.ts";

function page(id: string, text: string, heading = "Notes"): Page {
  return { source: id, title: "Guide", passages: [{ id, source: id, link: id, headings: [heading], text }] };
}
const found = (pages: Page[], query: string, limit = 10): string[] =>
  indexPassages(pages)
    .search(query, limit)
    .map(({ id }) => id);

test.for([
  ["for_each", "Use for_each here", "Do this for each item", "each"],
  ["C#", "Written in C# today", "Written in C today", "c"],
  ["reply.code", "Call app.reply.code(404)", "A reply has code", "code"],
  ["setErrorHandler", "Call setErrorHandler early", "Set an error handler", "handlers"],
] as const)("%s is found whole and by its parts", ([name, whole, apart, part]) => {
  const pages = [page("p1", apart), page("p2", whole)];
  expect(found(pages, name)[0]).toBe("p2");
  expect(found(pages, part)).toContain("p2");
});

test("a word in a heading outranks it in the text", () => {
  expect(found([page("p1", "Hooks run early"), page("p2", "They run early", "Hooks")], "hook")).toEqual(["p2", "p1"]);
});

test("ties go by id, whatever the order of the pages", () => {
  const pages = ["p3", "p1", "p2", "p1"].map((id) => page(id, "Boil the water"));
  expect(found(pages, "water", 2)).toEqual(["p1", "p2"]);
  expect(found(pages.toReversed(), "water")).toEqual(["p1", "p2", "p3"]);
});

test("text without spaces is found by its words, and an empty query finds nothing", () => {
  expect(found([page("p1", "服务器会验证请求")], "请求")).toEqual(["p1"]);
  expect(found([page("p1", "Boil the water")], " ")).toEqual([]);
});

test("a request's topics take turns, on pages that are about them, and never on release notes", () => {
  const pageOf = (source, title, ...texts) => ({
    source,
    title,
    passages: texts.map((text, n) => ({ id: `${source}${n}`, source, headings: [title], link: source, text })),
  });
  const index = indexPassages([
    pageOf("release-15.html", "Release 15", "Fix slow EXPLAIN of indexes.", "Fix indexes in EXPLAIN."),
    pageOf("genetic.html", "Genetic optimiser", "We want to learn from slow indexes, and explain why."),
    pageOf("explain.html", "Using EXPLAIN", "EXPLAIN shows a plan.", "EXPLAIN ANALYZE runs it.", "EXPLAIN again."),
    pageOf("indexes.html", "Indexes", "An index finds rows.", "Indexes take room."),
  ]);
  const best = index.survey("I want to learn EXPLAIN and indexes", 2).map(({ source }) => source);
  expect(best.sort()).toEqual(["explain.html", "indexes.html"]);
});

import { expect, test } from "vitest";
import { needlessAny } from "./needless-any.ts";

const found = (own, solution = "", path = "a.ts") =>
  needlessAny([{ path, content: own }], [{ path, content: solution }]);

test.for(["catch (e: any) {", "x as any;", "new Map<string, any>()", "type A = any[];", "let f: () => any;"])(
  "%s is found, by its line",
  (code) => expect(found(`/* one\r\ntwo */\r\n${code}`)).toEqual(["a.ts:3"]),
);

test.for(["// a: any", '"a: any"', "x = any(1)", "{ a, any: 1 }", "let a: anything", "Promise.any(all)"])(
  "%s is not the type",
  (code) => expect(found(code)).toEqual([]),
);

test("nothing is said where the solution has one too, or in another language", () => {
  expect([found("let a: any", "let b: any"), found("a = any", "", "a.py")]).toEqual([[], []]);
});

import { expect, test } from "vitest";
import { explainUnusedDirective } from "./explain-unused-directive.ts";

const files = [
  { path: "a.test.ts", content: 'f(1);\r\n// @ts-expect-error: no text\r\n\r\n  // why\r\n  f("$&");\r\n' },
];

test("an unused directive names the misuse that the learner's type let through", () => {
  expect(explainUnusedDirective("a.test.ts(2,1): error TS2578: Unused '@ts-expect-error' directive.", files)).toBe(
    'a.test.ts(2,1): error TS2578: A type is too loose. It should refuse: f("$&"); (no text)',
  );
});

test.for([
  "a.test.ts(2,1): error TS2322: No.",
  "b.test.ts(2,1): error TS2578: Unused.",
  "a.test.ts(5,1): error TS2578: Unused.",
])("%s stays as it is", (error) => expect(explainUnusedDirective(error, files)).toBe(error));

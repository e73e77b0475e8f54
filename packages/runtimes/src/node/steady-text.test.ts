import { expect, test } from "vitest";
import { steadyText } from "./steady-text.ts";

test.for([
  ["Error: No.\n    at run (a.ts:1:2)\n    at node:internal/main:3:4 {\n  code: 1\n}", "Error: No. {\n  code: 1\n}"],
  ['{"level":30,"time":17,"pid":9,"hostname":"h","msg":"hi"}', '{"level":30,"msg":"hi"}'],
  ["(node:412) Warning", "(node) Warning"],
  ["127.0.0.1:41234 and localhost:3000", "127.0.0.1:PORT and localhost:3000"],
  ["✔ adds (1.25ms)\nℹ duration_ms 40", "✔ adds"],
  ['  at noon we eat\n{"time":17}', '  at noon we eat\n{"time":17}'],
] as const)("%j becomes %j", ([text, steady]) => {
  expect(steadyText(text)).toBe(steady);
});

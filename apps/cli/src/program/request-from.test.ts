import { expect, test } from "vitest";
import { requestFrom } from "./request-from.ts";

const COMMANDS = ["check", "status"];

test.for(["I want to learn Zod", "check digits", "Zod\nschemas", "Rust\u3000入門"])(
  "one argument with a space in it is a request: %j",
  async (request) => expect(await requestFrom([request], COMMANDS)).toBe(request),
);

test.for([
  [["remove", "3e91286f"], "There is no command remove. learn --help lists them."],
  [["list"], "There is no command list."],
  [[" list "], "There is no command"],
  [["rename", "my course"], "There is no command rename."],
  [["my course", "rename"], "There is no command"],
  [["我想学习数据库"], "one argument with a space in it"],
  [["chek"], "Did you mean learn check?"],
])("with no terminal, other words are refused: %j", async ([words, says]) => {
  await expect(requestFrom(words, COMMANDS)).rejects.toThrow(says);
});

import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { withoutCommands } from "./without-commands.ts";

const byteByByte = (sent) =>
  text(Readable.from([...Buffer.from(sent)].map((byte) => Buffer.of(byte))).pipe(withoutCommands()));

test("colours, the cursor and any language pass", async () => {
  const drawing = "\u001b[31mrouge é 日本\u001b[0m\u001b[2J\u001b[?1049h";
  expect(await byteByByte(drawing)).toBe(drawing);
});

test.for([
  "\u001b]52;c;aGk=\u0007",
  "\u001b\u0000]52;c;aGk=\u0007",
  "\u009d52;c;aGk=",
  "\u001bP$q\u001b\\",
  "\u001b_G;",
])("%j, which commands a terminal, is shown as text", async (command) => {
  expect(await byteByByte(`a${command}`)).toMatch(/^a␛/);
});

import { Transform } from "node:stream";

const ESCAPE = "\u001b";
/** What begins a string that a terminal obeys, in its two spellings. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for.
const STRING_START = /\u001b[\u0000-\u001f\u007f]*([\]P^_X])|[\u0090\u0098\u009d-\u009f]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above.
const UNFINISHED = /\u001b[\u0000-\u001f\u007f]*$/;

/**
 * Lets a program draw on a terminal, but not command it: such strings set the clipboard, send files and the like. Each is
 * shown as text.
 */
export function withoutCommands(): Transform {
  const decoder = new TextDecoder();
  let held = "";
  return new Transform({
    transform(bytes: Buffer, _, done) {
      const text = held + decoder.decode(bytes, { stream: true });
      held = UNFINISHED.test(text) ? ESCAPE : "";
      done(null, text.replace(UNFINISHED, "").replace(STRING_START, "␛$1"));
    },
  });
}

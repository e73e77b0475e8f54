/// <reference path="./pandoc-wasm.d.ts" />
import { convert } from "pandoc-wasm";
import { Refusal } from "../outline.ts";

const TEMPLATE = "<main>$if(title)$<h1>$title$</h1>$endif$$body$</main>";

/** Pandoc runs as WebAssembly, with no network and a file system that holds only these two files. */
export async function htmlOfManPage(input: string): Promise<string> {
  const options = {
    from: /^\.Dd /m.test(input) ? "mdoc" : "man",
    to: "html",
    template: "page",
    wrap: "none",
    "shift-heading-level-by": 1,
    "syntax-highlighting": "none",
    "input-files": ["input"],
  };
  const { stdout } = await convert(options, null, { input, "page.html": TEMPLATE });
  if (stdout === "") throw new Refusal("it is not a valid man page, or it reads another file");
  return stdout;
}

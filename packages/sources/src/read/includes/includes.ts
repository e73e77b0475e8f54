import { posix } from "node:path";
import type { SkippedPage } from "@coursewright/contracts";
import { type Format, formatOfName, MAX_PAGE_BYTES, MEGABYTE } from "../../format.ts";
import { decodeText } from "../decode-text.ts";
import { frontMatterOf } from "../front-matter.ts";
import { Refusal } from "../outline.ts";
import { asciidoc } from "./asciidoc.ts";
import { docsify } from "./docsify.ts";
import { hugo } from "./hugo.ts";
import { above, type Context, type Dialect, type Include } from "./include.ts";
import { mdbook } from "./mdbook.ts";
import { mdx } from "./mdx.ts";
import { mkdocs } from "./mkdocs.ts";
import { myst, sphinx } from "./sphinx.ts";
import { vitepress } from "./vitepress.ts";

const MAX_DEPTH = 10;
const MAX_INCLUDES_A_PAGE = 2000;

const IN_MARKDOWN = [mdbook, mkdocs, myst, hugo, mdx, vitepress, docsify];
const DIALECTS: Partial<Record<Format, Dialect[]>> = {
  markdown: IN_MARKDOWN,
  mdx: IN_MARKDOWN,
  rst: [sphinx],
  asciidoc: [asciidoc],
  // Django keeps its reStructuredText in such files, and Git long kept its AsciiDoc there.
  text: [sphinx, asciidoc],
};

/**
 * Gives the file at a posix path, which may begin with `../`, or undefined if there is none. It throws a `Refusal` for
 * a file that may not or cannot be read, and is never asked for a hidden one.
 */
export type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

interface Expansion {
  page: Context["page"];
  dialects: Dialect[];
  includes: number;
  length: number;
}

export function isHidden(path: string): boolean {
  return /(^|\/)\.(?!\.?(\/|$))/.test(path);
}

/** Puts into pages the files that they include, and keeps count. An include that cannot be resolved stays as written. */
export class Includes {
  resolved = 0;
  readonly unresolved: SkippedPage[] = [];
  /** The files whose text is now in a page. */
  readonly files = new Set<string>();
  readonly #read: ReadFile;
  readonly #texts = new Map<string, Promise<string | Refusal | undefined>>();

  constructor(read: ReadFile) {
    this.#read = read;
  }

  async resolve(path: string, bytes: Uint8Array): Promise<Uint8Array> {
    const dialects = DIALECTS[formatOfName(path) ?? "pdf"];
    const text = dialects && (await orRefusal(async () => decodeText(bytes)));
    if (!dialects || typeof text !== "string") return bytes;
    const whole = await this.#expand(text, [path], {
      page: { path, text },
      dialects,
      includes: 0,
      length: text.length,
    });
    return whole === text ? bytes : Buffer.from(whole);
  }

  /** `trail` is the page, and the files that lead from it to this text. */
  async #expand(text: string, trail: string[], expansion: Expansion): Promise<string> {
    const { page, dialects } = expansion;
    const context: Context = {
      page,
      file: trail.at(-1) ?? page.path,
      nearest: (name) => this.#nearest(page.path, name),
    };
    const found = (await Promise.all(dialects.map((dialect) => dialect(text, context)))).flat();
    let whole = "";
    let done = 0;
    let lead = "";
    for (const include of found.sort((a, b) => a.start - b.start || a.end - b.end)) {
      if (include.start < done) continue;
      const part = await orRefusal(() => this.#partOf(include, trail, expansion));
      if (part instanceof Refusal) {
        this.unresolved.push({ source: page.path, reason: `it includes ${include.name}, but ${part.message}` });
        if (expansion.includes > MAX_INCLUDES_A_PAGE) break;
        continue;
      }
      this.resolved++;
      // An include with no text of its own is one more file for the same place.
      const isFurther = include.start === include.end;
      if (!isFurther) lead = text.slice(text.lastIndexOf("\n", include.start) + 1, include.start);
      const isInline = include.frame && (/[^\s>]/.test(lead) || /\S/.test(text[include.end] ?? ""));
      const lines = isFurther ? `\n${part}` : isInline ? `\n${part}\n` : part;
      const indent = /^[ \t>]{0,100}/.exec(lead)?.[0] ?? "";
      whole += text.slice(done, include.start) + lines.replaceAll("\n", `\n${indent}`);
      done = include.end;
    }
    return whole + text.slice(done);
  }

  async #partOf(include: Include, trail: string[], expansion: Expansion): Promise<string> {
    if (++expansion.includes > MAX_INCLUDES_A_PAGE) {
      throw new Refusal(`the page is over the limit of ${MAX_INCLUDES_A_PAGE.toLocaleString("en-US")} includes`);
    }
    if (trail.length > MAX_DEPTH) throw new Refusal(`includes are nested deeper than the limit of ${MAX_DEPTH} levels`);
    const { path, text } = await this.#find(include, include.isProse ? trail : []);
    const lines = text.replace(/\n$/, "").split("\n");
    let part = (include.cut?.(lines) ?? lines).join("\n").replace(/^\n+/, "").trimEnd();
    if (expansion.length + part.length > MAX_PAGE_BYTES) {
      throw new Refusal(`the page would be over the limit of ${MAX_PAGE_BYTES / MEGABYTE} MB`);
    }
    expansion.length += part.length;
    this.files.add(path);
    if (include.isProse) part = await this.#expand(part.slice(frontMatterOf(part).length), [...trail, path], expansion);
    return include.frame?.(part) ?? part;
  }

  async #find({ name, places }: Include, trail: string[]): Promise<{ path: string; text: string }> {
    if (/^\w+:\/\//.test(name)) throw new Refusal("it is on the web, and includes are not fetched");
    let refusal: Refusal | undefined;
    for (const path of places) {
      const text = trail.includes(path) ? new Refusal("it includes itself") : await this.#textOf(path);
      if (typeof text === "string") return { path, text };
      refusal ??= text;
    }
    throw refusal ?? new Refusal("it was not found");
  }

  async #nearest(page: string, name: string): ReturnType<Context["nearest"]> {
    for (const path of above(page, name)) {
      const text = await this.#textOf(path);
      if (typeof text === "string") return { folder: posix.dirname(path), text };
    }
    return undefined;
  }

  #textOf(path: string): Promise<string | Refusal | undefined> {
    const text =
      this.#texts.get(path) ??
      orRefusal(async () => {
        if (isHidden(path)) throw new Refusal("it is hidden");
        const bytes = await this.#read(path);
        return bytes && decodeText(bytes);
      });
    this.#texts.set(path, text);
    return text;
  }
}

async function orRefusal<T>(work: () => Promise<T>): Promise<T | Refusal> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

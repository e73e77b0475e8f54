import { type Block, type Body, CONTENTS_LABEL, type Heading, type Span } from "../outline.ts";

/** Builds a page's Markdown and its blocks together. */
export class OutlineWriter {
  readonly blocks: Block[] = [];
  /** Goes before the next paragraph: a list item's bullet. */
  marker = "";
  readonly #chunks: string[] = [];
  #length = 0;
  #running = "";

  get text(): string {
    return this.#chunks.join("");
  }

  get length(): number {
    return this.#length;
  }

  /** Adds to the paragraph under way. */
  inline(markdown: string): void {
    this.#running += markdown;
  }

  endParagraph(): void {
    const text = this.#running
      .replace(/[\u200b\u00ad]/g, "")
      .replace(/ {2,}/g, " ")
      .replace(/ ?\n ?/g, "\n")
      .trim();
    this.#running = "";
    if (text === "" || CONTENTS_LABEL.test(text)) return;
    this.blocks.push({ kind: "prose", ...this.#append(this.marker + text) });
    this.marker = "";
  }

  block(kind: Body["kind"], markdown: string): void {
    this.endParagraph();
    if (markdown !== "") this.blocks.push({ kind, ...this.#append(markdown) });
  }

  heading(heading: Pick<Heading, "depth" | "title" | "anchor">, markdown: string): void {
    this.endParagraph();
    this.marker = "";
    const span = this.#append(`${"#".repeat(Math.min(heading.depth, 6))} ${markdown}`);
    this.blocks.push({ kind: "heading", ...heading, ...span });
  }

  closeHeadings(depth: number): void {
    this.endParagraph();
    this.blocks.push({ kind: "gap", start: this.#length, end: this.#length, closes: depth });
  }

  #append(markdown: string): Span {
    const start = this.#length;
    this.#chunks.push(markdown, "\n\n");
    this.#length += markdown.length + 2;
    return { start, end: this.#length };
  }
}

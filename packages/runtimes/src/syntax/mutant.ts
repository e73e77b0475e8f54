import type { Edit, PlacedGap, Span } from "./span.ts";
import type { Syntax } from "./syntax.ts";

/** From this rank on, a mutant is a long shot that only the audit of an unreviewed exercise has time for. */
export const LONG_SHOT = 100;

/** A wrong answer made by rule. */
export interface Mutant {
  gap: string | null;
  kind: string;
  change: string;
  gross: boolean;
  /** Lower is tried sooner. */
  rank: number;
  /** Mutants of one family make the same point, so the rest are dropped once one survives. */
  family?: string;
  edits: Edit[];
}

/** One gap, and what a maker of mutants may want to know about it. */
export interface Site {
  gap: PlacedGap;
  /** The text and the tree of the gap's file, in the solution. */
  source: string;
  root: Syntax;
  /** The nodes that lie wholly within the gap. */
  nodes: Syntax[];
  tests: Syntax[];
  /** The tree of the gap's file with the gap left open. */
  stubbed(): Promise<Syntax | undefined>;
}

export function excerpt(code: string): string {
  const line = code.replace(/\s+/g, " ").trim();
  return `\`${line.length > 90 ? `${line.slice(0, 89)}…` : line}\``;
}

export function mentions(text: string, name: string): boolean {
  return name !== "" && (text.match(/[\p{L}\p{N}_$]+/gu) ?? ([] as string[])).includes(name);
}

export function testsMention({ tests }: Site, name: string): boolean {
  return tests.some((test) => mentions(test.text, name));
}

type Traits = Pick<Mutant, "kind" | "rank"> & Partial<Pick<Mutant, "gross" | "family" | "change">>;

export function replacing(site: Pick<Site, "gap" | "source">, span: Span, text: string, traits: Traits): Mutant {
  const { gap, source } = site;
  const { start, end } = span;
  const old = excerpt(source.slice(start, end));
  const change = traits.change ?? (text.trim() ? `${excerpt(text)} in place of ${old}` : `${old} left out`);
  return {
    gap: gap.name,
    gross: false,
    ...traits,
    change: `${gap.path}, line ${source.slice(0, start).split("\n").length}: ${change}`,
    edits: [{ path: gap.path, start, end, text }],
  };
}

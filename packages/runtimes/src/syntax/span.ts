export interface Span {
  start: number;
  end: number;
}

/** Text that takes the place of a span in one of the solution's files. */
export interface Edit extends Span {
  path: string;
  text: string;
}

/** A gap as a span of the solution. `text` is what the starter has there. */
export interface PlacedGap extends Edit {
  name: string;
  instruction: string;
  /** False for code that a solution adds of its own accord, such as a helper. The tests need not insist on it. */
  required: boolean;
  wrong: { code: string; mistake: string }[];
}

export function isWithin(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

import type { Syntax } from "./syntax.ts";

/** A text as a flat list of tokens under one root. Each has the type of the pattern's named group that it matched. */
export function tokensOf(text: string, pattern: RegExp): Syntax {
  const node = (type: string, start: number, own: string, parent: Syntax | null): Syntax => ({
    ...{ type, start, end: start + own.length, text: own, parent },
    ...{ field: null, named: true, children: [] },
  });
  const root = node("tokens", 0, text, null);
  root.children = [...text.matchAll(pattern)].map(({ 0: token, index, groups = {} }) =>
    node(Object.keys(groups).find((name) => groups[name] !== undefined) ?? "symbol", index, token, root),
  );
  return root;
}

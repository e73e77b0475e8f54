import { formatOfName } from "../../format.ts";

/** Every folder has one, so two of them show nothing. */
const FRONT_PAGE = /^(_?index|readme)\.\w+$/i;

/** Folders side by side, by name, each with the paths of its files within it. */
export type Shelf = Map<string, string[]>;

/** The folders with such a name, by the folder that holds them. That one's path is empty or ends in a slash. */
export function shelvesOf(paths: string[], isWanted: (name: string) => boolean): Map<string, Shelf> {
  const shelves = new Map<string, Shelf>();
  for (const path of paths) {
    let parent = "";
    for (const name of path.split("/").slice(0, -1)) {
      if (isWanted(name)) {
        const shelf: Shelf = shelves.get(parent) ?? new Map();
        const files = shelf.get(name) ?? [];
        files.push(path.slice(parent.length + name.length + 1));
        shelves.set(parent, shelf.set(name, files));
      }
      parent += `${name}/`;
    }
  }
  return shelves;
}

/** The files below `parent` that lie in none of its shelf's folders. */
export function besideShelf(paths: string[], parent: string, shelf: Shelf): string[] {
  return paths
    .filter((path) => path.startsWith(parent))
    .map((path) => path.slice(parent.length))
    .filter((path) => !shelf.has(path.split("/")[0] ?? ""));
}

/** True when at least half of the smaller folder's pages, and `least` of them, have the same path in the other. */
export function areAlike(a: string[], b: string[], { least = 1, frontPages = false } = {}): boolean {
  const pagesOf = (paths: string[]): Set<string> =>
    new Set(paths.filter((path) => formatOfName(path) && (frontPages || !FRONT_PAGE.test(path))));
  const [first, second] = [pagesOf(a), pagesOf(b)];
  return first.intersection(second).size >= Math.max(least, Math.min(first.size, second.size) / 2);
}

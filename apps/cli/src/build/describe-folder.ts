import { countOf, oneLine, type SkippedPage } from "@coursewright/contracts";
import type { CollectedDocs } from "@coursewright/sources/collect";

const NAMES_SHOWN = 3;
const LINES_SHOWN = 10;
const OUTSIDE_LINES = 40;
const WHOLE_LIST = "--dry-run --json lists them all.";

/** A line for each reason, the rarest first, since that is the likeliest to be a surprise. */
export function describeSkipped(skipped: SkippedPage[]): string[] {
  const groups = [...Map.groupBy(skipped, ({ reason }) => reason)].sort(([, a], [, b]) => a.length - b.length);
  const lines = groups.slice(0, LINES_SHOWN).map(([reason, files]) => {
    const names = files.slice(0, NAMES_SHOWN).map(({ source }) => source);
    const more = files.length > NAMES_SHOWN ? ` and ${countOf(files.length - NAMES_SHOWN, "other")}` : "";
    return oneLine(`Not read: ${names.join(", ")}${more}: ${reason}.`);
  });
  const others = groups.slice(LINES_SHOWN).flatMap(([, files]) => files).length;
  if (others > 0) return [...lines, `Nor ${countOf(others, "other")}; ${WHOLE_LIST}`];
  return groups.some(([, files]) => files.length > NAMES_SHOWN) ? [...lines, WHOLE_LIST] : lines;
}

/** How many includes were resolved, why the others were not, and what they bring in from outside the folder. */
export function describeIncludes({ resolved, unresolved, outside }: CollectedDocs["includes"]): string[] {
  if (resolved + unresolved.length === 0) return [];
  const lines = [
    `Resolved ${resolved} of ${countOf(resolved + unresolved.length, "include")}.`,
    ...unresolved.slice(0, LINES_SHOWN).map(({ source, reason }) => `  ${oneLine(`${source}: ${reason}.`)}`),
  ];
  if (unresolved.length > LINES_SHOWN) lines.push(`  And ${unresolved.length - LINES_SHOWN} more; ${WHOLE_LIST}`);
  if (outside.length === 0) return lines;
  const heading = `The pages include ${countOf(outside.length, "file")} from outside the folder, which a build sends with them:`;
  return [...lines, heading, ...byFolder(outside).map((line) => `  ${oneLine(line)}`)];
}

/** Every file by its name or, when they are too many, by the deepest folders that make a list short enough to read. */
function byFolder(paths: string[]): string[] {
  const levels = paths.map((path) => path.split("/"));
  for (let depth = levels.reduce((most, { length }) => Math.max(most, length), 0); ; depth--) {
    const folders = Map.groupBy(levels, (names) => names.slice(0, depth).join("/"));
    const goesUp = [...folders.keys()].every((folder) => folder.endsWith(".."));
    if (folders.size > OUTSIDE_LINES && !goesUp && depth > 1) continue;
    const lines = [...folders].map(([folder, files]) =>
      files.length > 1 ? `${folder}/ (${files.length} files)` : (files[0]?.join("/") ?? ""),
    );
    return folders.size < paths.length ? [...lines, WHOLE_LIST] : lines;
  }
}

import type { SourceFile } from "@coursewright/contracts";
import { LANGUAGES, languageOf } from "@coursewright/runtimes";
import { descendants, isWithin, type Mutant, type Site } from "@coursewright/runtimes/syntax";
import { editText, type PlacedExercise } from "../layout/placed-exercise.ts";
import { parse } from "../parse.ts";

/** How much each mutant of a kind that a gap already has is put back, so that a small budget is spread widely. */
const REPEAT_PENALTY = 0.75;

export async function sitesOf({ solution, gaps }: PlacedExercise, testFiles: SourceFile[]): Promise<Site[]> {
  const tests = (await Promise.all(testFiles.map(parse))).filter((tree) => tree !== undefined);
  const sites: Site[] = [];
  for (const file of solution) {
    const own = gaps.filter(({ path }) => path === file.path);
    const root = own.length > 0 ? await parse(file) : undefined;
    if (!root) continue;
    const all = descendants(root).slice(1);
    for (const gap of own) {
      const stubbed: Site["stubbed"] = () => parse({ path: file.path, content: editText(file.content, [gap]) });
      sites.push({ gap, source: file.content, root, tests, stubbed, nodes: all.filter((node) => isWithin(node, gap)) });
    }
  }
  return sites;
}

/** The mechanical wrong answers, those most likely to expose a weak test first. The same exercise gives the same list. */
export async function makeMutants(sites: Site[]): Promise<Mutant[]> {
  const mutants = LANGUAGES.flatMap(
    ({ files, wholeMutants }) => wholeMutants?.(sites.filter(({ gap }) => files.test(gap.path))) ?? [],
  );
  for (const site of sites) {
    for (const make of languageOf(site.gap.path)?.mutants ?? []) {
      const seen = new Map<string, number>();
      for (const mutant of (await make(site)).sort((a, b) => a.rank - b.rank)) {
        const repeats = mutant.gross ? 0 : (seen.get(mutant.kind) ?? 0);
        seen.set(mutant.kind, repeats + 1);
        mutants.push({ ...mutant, rank: mutant.rank + repeats * REPEAT_PENALTY });
      }
    }
  }
  return mutants.sort((a, b) => a.rank - b.rank);
}

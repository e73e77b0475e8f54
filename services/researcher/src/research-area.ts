import type { Brief, Claim, Objective, Passage } from "@coursewright/contracts";
import { ask, Skipped } from "@coursewright/models";
import type { Job } from "@coursewright/platform";
import { bestPassages } from "./library/best-passages.ts";
import type { Library } from "./library/open-library.ts";
import { areaPrompt, type Lookup } from "./prompts/area.ts";

const MAX_TURNS = 3;
const HITS_A_QUERY = 8;
const CHARS_AN_OBJECTIVE = 11_000;
const MAX_FIRST_CHARS = 48_000;
const LOOKUP_CHARS = 14_000;

export interface Area {
  objectives: Objective[];
  queries: string[];
  /** Passages to show before any that a search finds. */
  leads: Passage[];
  /** What a reviewer found missing. */
  wanted: string[];
  /** The claims that these objectives already have. */
  made: string[];
}

export interface AreaResult {
  claims: Omit<Claim, "id">[];
  /** Set when the research's share of the cap ended the loop. */
  outOfMoney: Skipped | undefined;
}

/** A sub-researcher: a loop that ends with its turns, its money, or when a lookup brings nothing new. */
export async function researchArea(
  job: Job,
  area: Area,
  { step, brief, library }: { step: string; brief: Brief; library: Library },
): Promise<AreaResult> {
  const { objectives, wanted } = area;
  const claims: AreaResult["claims"] = [];
  const seen = new Set<string>();
  const beyond = (queries: string[]): Promise<Passage[][]> => Array.fromAsync(queries, library.beyond);
  let passages = bestPassages(
    [
      ...area.leads.map((lead) => [lead]),
      ...area.queries.map((query) => library.search(query, HITS_A_QUERY)),
      ...(await beyond(area.queries)),
    ],
    Math.min(MAX_FIRST_CHARS, CHARS_AN_OBJECTIVE * objectives.length),
  );

  for (let turn = 1; turn <= MAX_TURNS && passages.length > 0; turn++) {
    for (const { id } of passages) seen.add(id);
    const made = [...area.made, ...claims.map(({ text }) => text)];
    try {
      const reply = await ask(
        job,
        areaPrompt({
          step: `${step}/turn-${turn}`,
          brief,
          objectives,
          wanted,
          made,
          passages,
          turnsLeft: MAX_TURNS - turn,
        }),
      );
      claims.push(...reply.claims);
      passages = bestPassages(
        [
          ...reply.lookups.map((lookup) => lookUp(library, lookup, area)),
          ...(await beyond(reply.lookups.map(({ input }) => input))),
        ],
        LOOKUP_CHARS,
        seen,
      );
    } catch (error) {
      if (error instanceof Skipped) return { claims, outOfMoney: error };
      throw error;
    }
  }
  return { claims, outOfMoney: undefined };
}

function lookUp(library: Library, { tool, input }: Lookup, area: Area): Passage[] {
  if (tool === "search") return library.search(input, HITS_A_QUERY * 2);
  const source = input.split(/ > |#/)[0]?.trim();
  const page = library.pages.find((each) => each.source === source);
  const query = [input, ...area.objectives.map(({ statement }) => statement)].join(" ");
  const best = library.search(query, library.passages.size).filter((passage) => passage.source === source);
  return [...best, ...(page?.passages ?? [])];
}

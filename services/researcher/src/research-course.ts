import { type Brief, FIRST_ROUND, learnerOf, passagesText, type Research, WHOLE_COURSE } from "@coursewright/contracts";
import { ask, withSkills } from "@coursewright/models";
import { on } from "@coursewright/platform";
import { versionInTitles } from "@coursewright/sources";
import { bestPassages } from "./library/best-passages.ts";
import { openLibrary } from "./library/open-library.ts";
import { tableOfContents } from "./library/table-of-contents.ts";
import { type OutlineReply, outlinePrompt } from "./prompts/outline.ts";
import type { Area } from "./research-area.ts";
import { researchAreas } from "./research-areas.ts";

const OUTLINE_PASSAGE_CHARS = 8000;
/** An exam guide is long, and all of it counts. */
const EXAM_PASSAGE_CHARS = 24_000;

export const researchCourse = on("brief.ready", async (_, job) => {
  const brief = await job.artifacts.need("brief");
  const library = await openLibrary(job, brief);
  const queries = queriesOf(brief);
  const passages = bestPassages(
    queries.map((query) => library.survey(query, 20)),
    brief.certification ? EXAM_PASSAGE_CHARS : OUTLINE_PASSAGE_CHARS,
  );
  const prompt = outlinePrompt(brief, tableOfContents(library, queries.join(" ")), passages);
  const outline = await ask(job, await withSkills(job, prompt, { item: "research", about: learnerOf(brief) }));

  const areas = areasOf(outline, brief.certification === null ? null : passagesText(passages));
  const base: Research = {
    round: FIRST_ROUND,
    asked: [],
    version: library.version,
    docsVersion: versionInTitles(
      library.pages.map(({ title }) => title),
      brief.subject,
    ),
    tasks: outline.tasks.map((task, index) => ({ ...task, id: `t${index + 1}` })),
    objectives: areas.flatMap((area) => area.objectives),
    claims: [],
    passages: [],
    dropped: [],
    claimsMade: 0,
    pagesRead: library.pages.length,
    pagesSkipped: library.skipped,
  };
  const draft = job.save("research", WHOLE_COURSE, await researchAreas(job, base, { areas, brief, library }));
  job.publish("research.drafted", { draft, lessonId: null });
});

function queriesOf({ request, goal, team, certification }: Brief): string[] {
  const exam = certification && `${certification} exam guide objectives domains`;
  return [exam, team, goal, request].filter((query) => query !== null);
}

/** The exam's parts weigh the same, unless each weight stands in the passages that the model was shown. */
function areasOf({ tasks, areas }: OutlineReply, examGuide: string | null): Area[] {
  const numbers = new Set(examGuide?.match(/\d+(\.\d+)?/g)?.map(Number));
  const isWeighted = areas.every(({ examWeight }) => examWeight && numbers.has(examWeight));
  let count = 0;
  return areas.map(({ title, examWeight, objectives }) => ({
    objectives: objectives.map(({ statement, task }) => ({
      id: `o${++count}`,
      statement,
      task: task !== null && tasks[task] ? `t${task + 1}` : null,
      ...(examGuide !== null && { domain: { title, weight: (isWeighted && examWeight) || 1 } }),
    })),
    queries: objectives.flatMap(({ queries, statement }) => [...queries, statement]),
    leads: [],
    wanted: [],
    made: [],
  }));
}

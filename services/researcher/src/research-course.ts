import { type Brief, FIRST_ROUND, learnerOf, passagesText, type Research, WHOLE_COURSE } from "@coursewright/contracts";
import { ask, withSkills } from "@coursewright/models";
import { on } from "@coursewright/platform";
import { versionInTitles } from "@coursewright/sources";
import { bestPassages } from "./library/best-passages.ts";
import { type Library, openLibrary } from "./library/open-library.ts";
import { tableOfContents } from "./library/table-of-contents.ts";
import { type OutlineReply, outlinePrompt } from "./prompts/outline.ts";
import type { Area } from "./research-area.ts";
import { researchAreas } from "./research-areas.ts";

const OUTLINE_PASSAGE_CHARS = 8000;
/** An exam guide is long, and all of it counts. */
const EXAM_PASSAGE_CHARS = 24_000;
const FURTHER_TOPICS = 4;
const PLANNERS_PASSAGE_CHARS = 16_000;

export const outlineCourse = on("brief.ready", async (_, job) => {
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
    passages: bestPassages(
      outline.areas.flatMap(({ objectives }) => objectives.map((each) => library.search(each.queries.join(" "), 1))),
      PLANNERS_PASSAGE_CHARS,
    ),
    dropped: [],
    claimsMade: 0,
    pagesRead: library.pages.length,
    pagesSkipped: library.skipped,
  };
  const saved = job.save("outline", WHOLE_COURSE, {
    research: base,
    areas: areas.map(({ objectives, queries }) => ({ objectives: objectives.map(({ id }) => id), queries })),
  });
  job.publish("research.outlined", { outline: saved });
});

export const researchCourse = on("research.outlined", async ({ outline }, job) => {
  const [brief, { research, areas: listed }] = [
    await job.artifacts.need("brief"),
    await job.current("outline", outline),
  ];
  const library = await openLibrary(job, brief);
  const base = { ...research, passages: [] };
  const areas = listed.map(({ objectives, queries }) => ({
    ...{ queries, leads: [], wanted: [], made: [] },
    objectives: research.objectives.filter(({ id }) => objectives.includes(id)),
  }));
  const found = await researchAreas(job, base, { areas, brief, library });
  const draft = job.save("research", WHOLE_COURSE, { ...found, further: furtherTopics(library, brief, found) });
  job.publish("research.drafted", { draft, lessonId: null });
});

/** The pages that match the request best, of those that nothing is taught from. */
function furtherTopics(library: Library, brief: Brief, { passages, tasks }: Research): string[] {
  const query = [...queriesOf(brief), ...tasks.map(({ statement }) => statement)].join(" ");
  const sources = new Set(library.survey(query, 100).map(({ source }) => source)).difference(
    new Set(passages.map(({ source }) => source)),
  );
  const titles = [...sources].flatMap(
    (source) => library.pages.find((page) => page.source === source)?.title.slice(0, 80) ?? [],
  );
  return [...new Set(titles)]
    .filter((title) => title.toLowerCase() !== brief.subject.toLowerCase())
    .slice(0, FURTHER_TOPICS);
}

function queriesOf({ request, goal, team, certification }: Brief): string[] {
  const exam = certification && `${certification} exam guide objectives domains`;
  return [exam, team, goal, request].filter((query) => query !== null);
}

/** The exam's parts weigh the same, unless each weight stands in the passages that the model was shown. */
function areasOf({ tasks, areas }: OutlineReply, examGuide: string | null): Pick<Area, "objectives" | "queries">[] {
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
  }));
}

import { FIRST_ROUND, type PlannedLesson, WHOLE_COURSE } from "@coursewright/contracts";
import { ask } from "@coursewright/models";
import { GiveUp, on } from "@coursewright/platform";
import { bestPassages } from "./library/best-passages.ts";
import { openLibrary } from "./library/open-library.ts";
import { tableOfContents } from "./library/table-of-contents.ts";
import { additionPrompt } from "./prompts/addition.ts";
import { researchAreas } from "./research-areas.ts";

const PASSAGE_CHARS = 8000;

/** Plans one lesson into a copy of the course's plan, and researches it. From there on it is a lesson like any other. */
export const researchAddition = on("addition.requested", async ({ topic, serial }, job) => {
  const [brief, research] = [await job.artifacts.need("brief"), await job.artifacts.need("vetted-research")];
  const [{ plan }, library] = [await job.artifacts.need("approved-plan"), await openLibrary(job, brief)];
  const passages = bestPassages([library.survey(topic, 12)], PASSAGE_CHARS);
  const { lesson } = await ask(
    job,
    additionPrompt(serial, { topic, brief, plan, passages, contents: tableOfContents(library, topic) }),
  );
  const unit = plan.units.find(({ lessons }) => lessons.some(({ id }) => id === lesson?.after)) ?? plan.units.at(-1);
  if (!lesson || !unit)
    throw new GiveUp(
      "The course's docs do not cover that. Word it as they do, or build a course from docs that have it.",
    );

  // No other addition's objectives can have these ids.
  const objectives = lesson.objectives.map(({ statement }, index) => ({
    id: `o${serial}${index}`,
    statement,
    task: null,
  }));
  const { title, summary, teaches, exercise, after } = lesson;
  const planned: PlannedLesson = {
    ...{ id: `${unit.id}-l${serial}`, title, summary, teaches, exercise, kind: "lesson", assumes: [], runtime: null },
    objectives: objectives.map(({ id }) => ({ id })),
  };
  const place = unit.lessons.findIndex(({ id }) => id === after) + 1 || unit.lessons.length;
  const units = plan.units.map((each) =>
    each === unit ? { ...each, lessons: each.lessons.toSpliced(place, 0, planned) } : each,
  );
  job.save("approved-plan", WHOLE_COURSE, { plan: { ...plan, units }, problems: [], advice: [] });
  job.save("vetted-research", WHOLE_COURSE, { ...research, objectives: [...research.objectives, ...objectives] });

  const base = {
    ...research,
    round: FIRST_ROUND,
    asked: [],
    tasks: [],
    objectives: [],
    claims: [],
    passages: [],
    dropped: [],
  };
  const queries = lesson.objectives.flatMap((each) => [...each.queries, each.statement]);
  const areas = [{ objectives, queries, leads: [], wanted: [], made: [] }];
  const found = await researchAreas({ ...job, lessonId: planned.id }, base, { areas, brief, library });
  job.publish("lesson.queued", { lessonId: planned.id });
  job.publish("research.drafted", { draft: job.save("research", planned.id, found), lessonId: planned.id });
});

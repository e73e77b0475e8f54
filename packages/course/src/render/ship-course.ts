import {
  type ApprovedLesson,
  type ApprovedPlan,
  assignmentFor,
  type Brief,
  type Claim,
  citedBy,
  type Passage,
  type PlannedLesson,
  type Research,
} from "@coursewright/contracts";
import { type Lesson, versionsOf } from "@coursewright/learning";
import { toolchainOf } from "@coursewright/runtimes";
import { FORMAT_VERSION, type Manifest, type ManifestLesson } from "../folder/format.ts";
import { slug } from "../slug.ts";
import { lessonContent } from "./lesson-content.ts";

export interface CourseContent {
  id: string;
  brief: Brief;
  approved: ApprovedPlan;
  research: Research;
  /** By lesson id, as are the two below. */
  extraResearch: Map<string, Research>;
  /** Every version that has shipped, oldest first. */
  lessons: Map<string, { lesson: ApprovedLesson; at: Date }[]>;
  failed: Set<string>;
}

export interface ShippedCourse {
  content: CourseContent;
  manifest: Manifest;
  /** Those that are ready. */
  lessons: (Lesson & ManifestLesson)[];
  passages: Passage[];
}

function exerciseState(lesson: ApprovedLesson): ManifestLesson["exercise"] {
  if (lesson.exercise) return lesson.run?.exercise ? "verified" : "unverified";
  if ("steps" in lesson ? lesson.steps.length > 0 : lesson.selfCheck) return "self-checked";
  return lesson.problems.some(({ part }) => part === "exercise") ? "withheld" : "none";
}

/** The course as a learner gets it, with the lessons that are done so far. The same content always gives the same. */
export function shipCourse(content: CourseContent): ShippedCourse {
  const { brief, research, approved } = content;
  const { plan } = approved;
  const known = [research, ...content.extraResearch.values()].flatMap((each) => each.passages);
  const lessons: ShippedCourse["lessons"] = [];
  const claims: Claim[] = [];

  function addLesson(planned: PlannedLesson, unitFolder: string): ManifestLesson {
    const { id, title, kind, summary } = planned;
    const objectives = research.objectives
      .filter((objective) => planned.objectives.some((each) => each.id === objective.id))
      .map(({ task: _, ...objective }) => objective);
    const named = {
      id,
      title,
      kind,
      summary,
      objectives,
      project: null,
      path: `units/${unitFolder}/${id}-${slug(title, "lesson")}`,
    };
    const shipped = content.lessons.get(id) ?? [];
    const lesson = shipped.at(-1)?.lesson;
    if (!lesson) {
      const state = content.failed.has(id) ? "failed" : "pending";
      return { ...named, state, exercise: "none", questions: 0, facts: [], versions: { steps: [], questions: [] } };
    }
    const assignment = assignmentFor(id, {
      brief,
      plan,
      toolchain: toolchainOf(plan, id),
      research,
      extra: content.extraResearch.get(id),
    });
    const { content: now, cited } = lessonContent(assignment, lesson);
    const earlier = shipped.flatMap((each, index) => {
      const until = shipped[index + 1]?.at.toISOString();
      return until ? { content: lessonContent(assignment, each.lesson).content, until } : [];
    });
    const entry: ManifestLesson = {
      ...named,
      state: "ready",
      exercise: exerciseState(lesson),
      project: ("steps" in lesson && lesson.milestone?.first) || null,
      questions: lesson.quiz.filter(({ spare }) => !spare).length,
      facts: cited.map(({ text, passages }) => ({ text, passages })),
      versions: versionsOf(now, earlier),
    };
    claims.push(...cited);
    lessons.push({ ...entry, ...now, passages: citedBy(cited, known) });
    return entry;
  }

  const manifest: Manifest = {
    formatVersion: FORMAT_VERSION,
    id: content.id,
    title: plan.title,
    subject: brief.subject,
    request: brief.request,
    further: research.further ?? [],
    units: plan.units.map((unit) => ({
      id: unit.id,
      title: unit.title,
      lessons: unit.lessons.map((planned) => addLesson(planned, `${unit.id}-${slug(unit.title, "unit")}`)),
    })),
  };
  return { content, manifest, lessons, passages: citedBy(claims, known) };
}

import { randomBytes, randomUUID } from "node:crypto";
import {
  type ApprovedLesson,
  type Artifact,
  type ArtifactKind,
  type Course,
  type CourseOptions,
  FIRST_ROUND,
  OPERATOR,
  type Plan,
  STEPS,
  Toolchain,
  WHOLE_COURSE,
} from "@coursewright/contracts";
import { type CourseFolder, readPassages } from "@coursewright/course";
import { folderStore } from "@coursewright/course/store";
import { type Lesson, testsOf } from "@coursewright/learning";
import { commitToCourse, insertArtifact, type Platform } from "@coursewright/platform";

/** As much of a plan as the course's page and the sandbox read. */
function planOf({ manifest }: CourseFolder, written: Lesson[]): Plan {
  const keys = written.flatMap(({ key }) => key ?? []);
  // A lesson whose runtime takes no packages has none of the course's.
  const key = keys.find(({ packages }) => Object.keys(packages).length > 0) ?? keys[0];
  return {
    round: FIRST_ROUND,
    title: manifest.title,
    summary: manifest.request,
    toolchain: key ? Toolchain.parse(key) : null,
    unknownPackages: [],
    changes: [],
    project: null,
    units: manifest.units.map((unit) => ({
      ...unit,
      lessons: unit.lessons.map(({ id, title, summary }) => ({
        ...{ id, title, summary, runtime: written.find((lesson) => lesson.id === id)?.runtime ?? null },
        ...{ kind: "lesson", objectives: [{ id: "o1" }], teaches: [], assumes: [], exercise: null },
      })),
    })),
  };
}

/** As much of a lesson as the tutor reads. It needs each gap's answer, so as never to give one away. */
function tutored(lesson: Lesson): ApprovedLesson {
  const { key, reading, steps, stepKeys } = lesson;
  const task = steps.map(({ text }) => text).join("\n\n");
  const answers = key?.gaps.map(({ name, solution = "" }) => `# <gap ${name}>\n${solution}\n# </gap>`).join("\n") ?? "";
  return {
    ...{ draft: randomUUID(), example: null, selfCheck: null, docsBehind: [], quiz: [], run: null, problems: [] },
    explanation: `${reading}\n\n${task}`,
    exercise: key && {
      task: "",
      files: [{ path: "answers", content: answers }],
      tests: testsOf(lesson),
      gaps: key.gaps.map(({ name, instruction, stub = "" }) => ({ name, instruction, stub, wrong: [] })),
      hints: stepKeys.length === 1 ? (stepKeys[0]?.hints ?? []) : [],
    },
  };
}

/** Makes a folder that was built elsewhere known here. The folder stays the only source of its lessons. */
export async function importCourse(platform: Platform, folder: CourseFolder, options: CourseOptions): Promise<void> {
  const { id, request, subject } = folder.manifest;
  const store = folderStore(folder);
  const ready = folder.lessons.filter(({ state }) => state === "ready");
  const written = await Promise.all(ready.map((entry) => store.lesson(entry.id)));
  const passages = await readPassages(folder.root);
  const traceId = randomBytes(16).toString("hex");
  const course: Course = { id, owner: OPERATOR, lane: "interactive", traceId, stopped: false, options };

  await commitToCourse(platform, course, async (tx, publish) => {
    const made = await tx.query(
      `INSERT INTO courses (id, owner, lane, trace_id, options, request_sha256)
       VALUES ($1, $2, $3, $4, $5::text::json, '') ON CONFLICT DO NOTHING RETURNING 1`,
      [id, course.owner, course.lane, traceId, JSON.stringify(options)],
    );
    if (made.length === 0) return;
    const save = <Kind extends ArtifactKind>(kind: Kind, value: Artifact<Kind>, key = WHOLE_COURSE): Promise<void> =>
      insertArtifact(tx, id, kind, { id: randomUUID(), key, value });
    await save("brief", {
      ...{ request, subject, lessons: folder.lessons.length, steps: STEPS.usual },
      ...{ startingPoint: null, goal: null, team: null, version: null, certification: null },
    });
    await save("vetted-research", {
      ...{ round: FIRST_ROUND, passages, version: null, claimsMade: 0, pagesRead: 0 },
      ...{ asked: [], tasks: [], objectives: [], claims: [], dropped: [], pagesSkipped: [] },
    });
    await save("approved-plan", { plan: planOf(folder, written), problems: [], advice: [] });
    for (const lesson of written) await save("approved-lesson", tutored(lesson), lesson.id);
    publish("course.imported", { lessons: written.map((lesson) => lesson.id) });
  });
}

// A lesson that is added later is built as a course of its own, under the one that it adds to.
import { randomBytes, randomUUID } from "node:crypto";
import {
  type AdditionState,
  type Artifact,
  type ArtifactKind,
  type Course,
  type Failure,
  lessonsOf,
  type Plan,
  type PlannedLesson,
  standingOf,
  WHOLE_COURSE,
} from "@coursewright/contracts";
import {
  artifactsOf,
  commitToCourse,
  insertArtifact,
  loadCourse,
  lock,
  type Platform,
  type Queryable,
} from "@coursewright/platform";
import { Problem, TooMany } from "../gateway/problem.ts";
import { sha256 } from "../gateway/tokens.ts";
import { buildHistory } from "./build-history.ts";
import { storeOptions } from "./store-options.ts";

/** A planned lesson's number in its unit is lower. */
const FIRST_SERIAL = 100;
const MOST = { inACourse: 9000, aPerson: 100, underWay: 2 };
const PRACTICE_UNIT = { id: "u99", title: "Practice" };

export type Wanted = { topic: string } | { practise: string; level: "easier" | "same" | "harder"; failures: Failure[] };

/** The finished ones that this person sees, oldest first. */
export function additionsOf(
  db: Queryable,
  courseId: string,
  person: string,
): Promise<{ id: string; lessonId: string }[]> {
  return db.query(
    `SELECT courses.id, lesson_id AS "lessonId" FROM courses JOIN outbox ON course_id = courses.id AND name = 'lesson.approved'
     WHERE parent = $1 AND (shared OR owner = $2) ORDER BY seq`,
    [courseId, person],
  );
}

/** The id of the course or the addition that holds a lesson. */
export async function holderOf(db: Queryable, courseId: string, person: string, lessonId: string): Promise<string> {
  return (await additionsOf(db, courseId, person)).find((each) => each.lessonId === lessonId)?.id ?? courseId;
}

export async function stateOfAddition(db: Queryable, id: string): Promise<AdditionState> {
  const { status, reason, lessons } = standingOf(await buildHistory(db, id));
  const [[lessonId, lesson] = []] = lessons;
  if (status === "paused" || status === "failed") {
    const why = (lesson?.reason ?? reason ?? "").replace(/ (learn resume tries again|Then run learn resume)\.$/, "");
    return {
      status: "not-added",
      reason: `${why} The course is as it was. Ask for the same again to go on from here.`,
    };
  }
  if (!lessonId || lesson?.state !== "ready")
    return { status: "pending", doing: !lesson || lesson.state === "queued" ? "researching" : lesson.state };
  const { plan } = await artifactsOf(db, id).need("approved-plan");
  return { status: "ready", lessonId, title: lessonsOf(plan).find((each) => each.id === lessonId)?.title ?? "" };
}

function withPractice(
  plan: Plan,
  serial: number,
  { practise, level, failures }: Extract<Wanted, { practise: string }>,
): Plan {
  const source = lessonsOf(plan).find(({ id }) => id === practise);
  if (!source) throw new Problem(404, `The course has no lesson ${practise}.`);
  const weak = source.objectives.filter(({ id }) => failures.some(({ objectives }) => objectives.includes(id)));
  const title = source.practice ? source.title : `Practice: ${source.title}`.slice(0, 100);
  const lesson: PlannedLesson = {
    ...{ ...source, id: `${PRACTICE_UNIT.id}-l${serial}`, title, kind: "lesson", practice: { level, failures } },
    summary: failures.length > 0 ? "New steps on what you got wrong." : "New steps on the same ideas.",
    objectives: weak.length > 0 ? weak : source.objectives.slice(0, 3),
    exercise: "New tasks on the same ideas.",
  };
  // It may use only what was taught up to the lesson that it practises.
  const upTo = lessonsOf(plan)
    .slice(0, lessonsOf(plan).indexOf(source) + 1)
    .filter(({ practice }) => !practice);
  return {
    ...plan,
    project: null,
    units: [
      { id: "u1", title: plan.title, lessons: upTo },
      { ...PRACTICE_UNIT, lessons: [lesson] },
    ],
  };
}

/** The same request again goes on with the one that did not finish, and pays for nothing twice. */
export async function startAddition(
  platform: Platform,
  parent: Course,
  person: string,
  wanted: Wanted,
): Promise<string> {
  const { db } = platform;
  const digest = sha256(JSON.stringify([parent.id, wanted]));
  const [twin] = await db.query<{ id: string }>(
    `SELECT id FROM courses WHERE parent = $1 AND owner = $2 AND request_sha256 = $3
       AND NOT EXISTS (SELECT 1 FROM outbox WHERE course_id = courses.id AND name = 'lesson.approved')`,
    [parent.id, person, digest],
  );
  const traceId = randomBytes(16).toString("hex");
  const options = { ...parent.options, recording: undefined };
  const course: Course = (twin && (await loadCourse(db, twin.id))) ?? {
    id: randomUUID(),
    owner: person,
    lane: "interactive",
    traceId,
    stopped: false,
    options,
  };
  const from = artifactsOf(
    db,
    "practise" in wanted ? await holderOf(db, parent.id, person, wanted.practise) : parent.id,
  );
  const [brief, research, { plan }] = [
    await from.need("brief"),
    await from.need("vetted-research"),
    await from.need("approved-plan"),
  ];
  const extra = "practise" in wanted ? (await from.latest("vetted-research", wanted.practise))?.value : undefined;

  return commitToCourse(platform, course, async (tx, publish) => {
    if (twin) {
      await storeOptions(tx, course.id, options);
      await tx.query("UPDATE courses SET stopped = false WHERE id = $1", [course.id]);
      if ((await stateOfAddition(tx, course.id)).status === "not-added") publish("course.resumed", {});
      return course.id;
    }
    await lock(tx, `additions ${parent.id}`);
    const others = await tx.query<{ id: string; owner: string; digest: string; isWorking: boolean }>(
      `SELECT id, owner, request_sha256 AS digest, EXISTS (SELECT 1 FROM inbox WHERE course_id = courses.id AND state = 'pending') AS "isWorking"
       FROM courses WHERE parent = $1`,
      [parent.id],
    );
    const own = others.filter(({ owner }) => owner === person);
    const raced = own.find((each) => each.isWorking && each.digest === digest);
    if (raced) return raced.id;
    if (own.filter(({ isWorking }) => isWorking).length >= MOST.underWay)
      throw new TooMany("Two lessons are being written for you. Wait for them.", 30);
    if (own.length >= MOST.aPerson || others.length >= MOST.inACourse)
      throw new Problem(409, `A person can add ${MOST.aPerson} lessons to a course.`);

    const serial = FIRST_SERIAL + others.length;
    await tx.query(
      `INSERT INTO courses (id, owner, lane, trace_id, options, request_sha256, parent, shared) VALUES ($1, $2, $3, $4, $5::text::json, $6, $7, $8)`,
      [
        course.id,
        person,
        course.lane,
        traceId,
        JSON.stringify(options),
        digest,
        parent.id,
        "topic" in wanted && person === parent.owner,
      ],
    );
    const save = <Kind extends ArtifactKind>(kind: Kind, value: Artifact<Kind>, key = WHOLE_COURSE): Promise<void> =>
      insertArtifact(tx, course.id, kind, { id: randomUUID(), key, value });
    await save("brief", brief);
    await save("vetted-research", research);
    await save("approved-plan", {
      plan: "topic" in wanted ? plan : withPractice(plan, serial, wanted),
      problems: [],
      advice: [],
    });
    const lessonId = `${PRACTICE_UNIT.id}-l${serial}`;
    if (extra) await save("vetted-research", extra, lessonId);
    if ("topic" in wanted) publish("addition.requested", { topic: wanted.topic, serial });
    else publish("lesson.assigned", { lessonId });
    return course.id;
  });
}

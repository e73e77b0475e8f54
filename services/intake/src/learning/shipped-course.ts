import { ApprovedLesson, standingOf } from "@coursewright/contracts";
import { type ShippedCourse, shipCourse, withAddition } from "@coursewright/course";
import { artifactsOf, type Queryable } from "@coursewright/platform";
import { additionsOf } from "../courses/additions.ts";
import { buildHistory } from "../courses/build-history.ts";

const KEPT = 16;
const recent = new Map<string, ShippedCourse>();

async function ship(db: Queryable, id: string): Promise<ShippedCourse | undefined> {
  const artifacts = artifactsOf(db, id);
  const history = await buildHistory(db, id);
  const { lessons } = standingOf(history);
  if (!history.some(({ name }) => name === "lesson.assigned" || name === "lesson.queued")) return undefined;
  // Lessons first: the research that they cite is stored before them.
  const rows = await db.query<{ key: string; body: unknown; at: Date }>(
    "SELECT key, body, created_at AS at FROM artifacts WHERE course_id = $1 AND kind = 'approved-lesson' ORDER BY key, version",
    [id],
  );
  const versions = rows.map(({ key, body, at }) => ({ key, lesson: ApprovedLesson.parse(body), at }));
  const research = await artifacts.latestByKey("vetted-research");
  return shipCourse({
    id,
    brief: await artifacts.need("brief"),
    approved: await artifacts.need("approved-plan"),
    research: await artifacts.need("vetted-research"),
    extraResearch: new Map([...research].filter(([key]) => lessons.has(key))),
    lessons: Map.groupBy(versions, ({ key }) => key),
    failed: new Set([...lessons].filter(([, { state }]) => state === "failed").map(([lessonId]) => lessonId)),
  });
}

/**
 * The lessons that are done so far, with those added that this person sees. Undefined until the outline is accepted, and for a course that was built
 * elsewhere. Making them parses every lesson's Markdown, so the same object is given until the build's next event.
 */
export async function shippedCourse(db: Queryable, id: string, person: string): Promise<ShippedCourse | undefined> {
  const added = (await additionsOf(db, id, person)).map((addition) => addition.id);
  const [last] = await db.query<{ id: string }>(
    "SELECT id FROM outbox WHERE course_id = $1 AND name !~ '^(attempt|tutor)[.]' ORDER BY seq DESC LIMIT 1",
    [id],
  );
  const key = [id, last?.id, ...added].join(" ");
  let shipped = recent.get(key);
  if (!shipped) {
    shipped = await ship(db, id);
    for (const each of added) {
      const addition = await ship(db, each);
      shipped = shipped && addition ? withAddition(shipped, addition) : shipped;
    }
  }
  recent.delete(key);
  if (shipped) recent.set(key, shipped);
  for (const old of [...recent.keys()].slice(0, -KEPT)) recent.delete(old);
  return shipped;
}

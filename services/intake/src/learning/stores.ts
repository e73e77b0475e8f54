import { OPERATOR } from "@coursewright/contracts";
import type { CourseFolder, ShippedCourse } from "@coursewright/course";
import { folderStore } from "@coursewright/course/store";
import { mergeLogs, moveWork, type Store } from "@coursewright/learning";
import type { Database } from "@coursewright/platform";
import { filesWithWork } from "../courses/archive.ts";
import { databaseStore, handOverWork } from "./database-store.ts";
import type { Laptop } from "./laptop.ts";
import type { Learner } from "./progress-log.ts";
import { shippedCourse } from "./shipped-course.ts";
import { enterRuns } from "./submissions.ts";

/**
 * What is done about a laptop's folder first. `read`: nothing. `follow`: it is brought up to date, and made if the course
 * never had one. `use`: the same, and one that is gone is made again.
 */
export type FolderNeed = "read" | "follow" | "use";

/** A learner's store, with every finished run in it. */
export type StoreOf = (who: Learner, need: FolderNeed) => Promise<Store>;

interface Origin {
  request: string;
  createdAt: Date;
  isBatch: boolean;
  isImported: boolean;
}

async function originOf(db: Database, id: string): Promise<Origin | undefined> {
  const [row] = await db.query<Omit<Origin, "request"> & { options: { request: string } }>(
    `SELECT options, courses.created_at AS "createdAt", lane = 'batch' AS "isBatch", name = 'course.imported' AS "isImported"
     FROM courses JOIN outbox ON course_id = courses.id AND name IN ('course.requested', 'course.imported')
     WHERE courses.id = $1`,
    [id],
  );
  return row && { ...row, request: row.options.request };
}

/** The store of a laptop's user is the course's folder. Everyone else's is the database. */
export function storesOn(db: Database, laptop?: Laptop): StoreOf {
  const written = new WeakMap<ShippedCourse, Set<string>>();

  async function folderOf(
    id: string,
    need: FolderNeed,
    shipped: ShippedCourse | undefined,
    inDatabase: Store,
  ): Promise<CourseFolder | undefined> {
    const origin = await originOf(db, id);
    if (!laptop || !origin) return undefined;
    if (origin.isImported) return laptop.folderOf(id);
    // A batch chooses its own folders, which count only once someone opens one.
    if (origin.isBatch && !(await laptop.folderOf(id))) return undefined;
    const found = await laptop.find({ id, ...origin });
    if (!found || !shipped || need === "read") return found?.folder;
    const roots = written.get(shipped) ?? new Set();
    if (found.folder ? roots.has(found.folder.root) : found.hadFolder && need === "follow") return found.folder;
    const folder = await laptop.write(id, shipped.manifest.subject, await filesWithWork(shipped, inDatabase));
    written.set(shipped, roots.add(folder.root));
    return folder;
  }

  return async (who, need) => {
    const shipped = await shippedCourse(db, who.courseId, who.person);
    const inDatabase = databaseStore(db, who, shipped);
    const folder = laptop && who.person === OPERATOR && (await folderOf(who.courseId, need, shipped, inDatabase));
    const store = folder ? folderStore(folder) : inDatabase;
    await enterRuns(db, who, store);
    if (!folder) return store;
    await mergeLogs(inDatabase, store);
    if (need !== "read") await handOverWork(db, who, (lessonId) => moveWork(inDatabase, store, lessonId));
    return store;
  };
}

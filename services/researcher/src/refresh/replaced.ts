import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { ApprovedLesson, Artifact, ArtifactKind, DocsChoice, Research } from "@coursewright/contracts";
import type { Job, Queryable } from "@coursewright/platform";
import type { Shelf } from "../library/shelf.ts";

/** What a course teaches and rests on at one moment. */
export interface Contents {
  /** By `WHOLE_COURSE` or a lesson's id. */
  research: Map<string, Research>;
  lessons: Map<string, ApprovedLesson>;
}

export interface ReplacedDocs {
  choice: DocsChoice;
  shelf: Shelf;
}

/** What a refresh saves is stored in one transaction with its report, so all that is older is what it found. */
export async function contentsBefore({ db, course, artifacts }: Job, refreshId: string): Promise<Contents> {
  async function before<Kind extends ArtifactKind>(kind: Kind): Promise<Map<string, Artifact<Kind>>> {
    const rows = await db.query<{ id: string; key: string }>(
      `SELECT DISTINCT ON (key) id, key FROM artifacts
       WHERE course_id = $1 AND kind = $2 AND created_at < (SELECT created_at FROM artifacts WHERE id = $3)
       ORDER BY key, version DESC`,
      [course.id, kind, refreshId],
    );
    return new Map(await Array.fromAsync(rows, async ({ id, key }) => [key, await artifacts.byId(kind, id)] as const));
  }
  return { research: await before("vetted-research"), lessons: await before("approved-lesson") };
}

export async function keepReplacedDocs(job: Job, refreshId: string, replaced: ReplacedDocs): Promise<void> {
  const packed = await promisify(gzip)(JSON.stringify(replaced));
  job.atCommit(async (tx) => {
    await tx.query("INSERT INTO replaced_docs (refresh_id, docs) VALUES ($1, $2)", [refreshId, packed]);
  });
}

export async function loadReplacedDocs(db: Queryable, refreshId: string): Promise<ReplacedDocs | undefined> {
  const [row] = await db.query<{ docs: Uint8Array }>("SELECT docs FROM replaced_docs WHERE refresh_id = $1", [
    refreshId,
  ]);
  return row && JSON.parse((await promisify(gunzip)(row.docs)).toString());
}

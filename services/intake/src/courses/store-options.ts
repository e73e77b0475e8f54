import { randomUUID } from "node:crypto";
import { type CourseOptions, type DocsChoice, UploadId, WHOLE_COURSE } from "@coursewright/contracts";
import { artifactsOf, insertArtifact, loadCourse, type Transaction } from "@coursewright/platform";

/** The caller holds the course's lock, and has read the options under it. */
export async function storeOptions(tx: Transaction, id: string, options: CourseOptions): Promise<void> {
  await tx.query("UPDATE courses SET options = $2::text::json WHERE id = $1", [id, JSON.stringify(options)]);
}

/** An upload that was deleted meanwhile is left out, since a course that names one cannot be resumed. */
export async function storeDocs(tx: Transaction, id: string, { docs, docsPackage }: DocsChoice): Promise<void> {
  const course = await loadCourse(tx, id);
  const uploads = await tx.query<{ id: string }>("SELECT id FROM uploads WHERE id = ANY($1)", [docs]);
  const there = docs.filter((doc) => !UploadId.safeParse(doc).success || uploads.some((upload) => upload.id === doc));
  if (course) await storeOptions(tx, id, { ...course.options, docs: there, docsPackage });
}

/** A brief that is not written yet takes the number from the options. */
export async function shortenBrief(tx: Transaction, id: string, lessons: number): Promise<void> {
  const brief = (await artifactsOf(tx, id).latest("brief"))?.value;
  if (brief)
    await insertArtifact(tx, id, "brief", { id: randomUUID(), key: WHOLE_COURSE, value: { ...brief, lessons } });
}

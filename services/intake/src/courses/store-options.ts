import { type CourseOptions, type DocsChoice, UploadId } from "@coursewright/contracts";
import { loadCourse, type Transaction } from "@coursewright/platform";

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

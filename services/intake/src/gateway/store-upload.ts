import { createHash } from "node:crypto";
import { LIMITS, OPERATOR } from "@coursewright/contracts";
import { type Database, lock, type Transaction } from "@coursewright/platform";
import { Problem } from "./problem.ts";

const KEPT_BYTES = 1_000_000_000;

export interface Upload {
  name: string;
  files: { path: string; bytes: Uint8Array }[];
}

/** Returns its id, which comes from the content, so the same docs are stored once however often they are sent. */
export async function storeUpload(db: Database, owner: string, upload: Upload): Promise<string> {
  const files = upload.files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const twice = files.find(({ path }, index) => files[index + 1]?.path === path);
  if (twice) throw new Problem(400, `files: the path ${twice.path} is given twice.`);
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (size > LIMITS.uploadBytes) {
    throw new Problem(413, `The files are over the limit of ${LIMITS.uploadBytes / 1_000_000} MB.`);
  }

  const hash = createHash("sha256").update(JSON.stringify([owner, upload.name]));
  for (const { path, bytes } of files) hash.update(JSON.stringify([path, bytes.length])).update(bytes);
  const id = `up_${hash.digest("hex").slice(0, 32)}`;
  await db.transaction(async (tx) => {
    const made = await tx.query(
      "INSERT INTO uploads (id, owner, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING 1",
      [id, owner, upload.name],
    );
    if (made.length > 0 && owner !== OPERATOR) await requireRoom(tx, owner, size);
    for (const { path, bytes } of made.length > 0 ? files : []) {
      await tx.query("INSERT INTO upload_files (upload_id, path, bytes) VALUES ($1, $2, $3)", [id, path, bytes]);
    }
  });
  return id;
}

async function requireRoom(tx: Transaction, owner: string, size: number): Promise<void> {
  await lock(tx, `uploads ${owner}`);
  const [kept] = await tx.query<{ bytes: number | null }>(
    "SELECT sum(length(bytes))::bigint AS bytes FROM uploads JOIN upload_files ON upload_id = id WHERE owner = $1",
    [owner],
  );
  if ((kept?.bytes ?? 0) + size > KEPT_BYTES) {
    throw new Problem(413, `Your uploads would pass ${KEPT_BYTES / 1e9} GB. Delete some, with DELETE /v1/uploads/ID.`);
  }
}

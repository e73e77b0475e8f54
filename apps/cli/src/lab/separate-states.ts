import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { glob, readFile, rename } from "node:fs/promises";
import { basename, join } from "node:path";
import { replaceFile } from "@coursewright/course/folder";
import { z } from "zod";
import { inHome } from "../local/home.ts";
import { typedPath, warn } from "../terminal/print.ts";
import { entriesOf } from "./open-account.ts";
import { isLabWorkspace, labWorkspace } from "./workspace.ts";

const MOTO_ACCOUNT = "123456789012";
const STATE = /^(.*?)(?:terraform\.tfstate\.d\/([^/]+)\/)?terraform\.tfstate$/;

const Attributes = z.object({ id: z.string().catch(""), arn: z.string().catch("") });
const State = z.object({
  resources: z.array(
    z.object({ mode: z.string(), type: z.string(), instances: z.array(z.object({ attributes: Attributes })) }),
  ),
});

function journalNamed(folder: string, ending: string): string {
  return inHome("lab", createHash("sha256").update(folder).digest("hex").slice(0, 24) + ending);
}

/** The requests that the folder's emulated account has had. */
export function journalOf(folder: string): string {
  return journalNamed(folder, ".account.jsonl");
}

/** A file that is no state has none. */
function awsResourcesIn(text: string): z.infer<typeof Attributes>[] {
  try {
    return State.parse(JSON.parse(text))
      .resources.filter(({ mode, type }) => mode === "managed" && type.startsWith("aws_"))
      .flatMap(({ instances }) => instances.map(({ attributes }) => attributes));
  } catch {
    return [];
  }
}

/**
 * Migrates a folder whose lab once shared Terraform's state with the real account; its journal's name tells. A state
 * that names something which the emulator was asked about is copied to the lab's workspace. The original is set aside
 * only if all its accounts are the emulator's: a bucket names none, and may be real.
 */
export async function separateStates(folder: string): Promise<void> {
  const shared = journalNamed(folder, ".jsonl");
  if (!existsSync(shared)) return;
  const calls = entriesOf(await readFile(shared, "utf8"))
    .map(({ path, body }) => `${path} ${Buffer.from(body, "base64")}`)
    .join("\n");

  const exclude = (path: string): boolean => basename(path) === "node_modules";
  for (const path of await Array.fromAsync(glob("**/terraform.tfstate", { cwd: folder, exclude }))) {
    const [, root = "", workspace = "default"] = STATE.exec(path) ?? [];
    const original = join(folder, path);
    const own = join(folder, root, "terraform.tfstate.d", labWorkspace(workspace), "terraform.tfstate");
    if (isLabWorkspace(workspace) || existsSync(own)) continue;
    const text = await readFile(original, "utf8");
    const resources = awsResourcesIn(text);
    if (!resources.some(({ id }) => id && [id, encodeURIComponent(id)].some((form) => calls.includes(form)))) continue;

    await replaceFile(own, text, 0o600);
    const accounts = resources.flatMap(({ arn }) => arn.split(":")[4] || []);
    const isEmulated = accounts.length > 0 && accounts.every((account) => account === MOTO_ACCOUNT);
    if (isEmulated) await rename(original, `${original}.emulated`);
    warn(
      `The lab now has a Terraform state of its own, ${typedPath(own)}, copied from ${typedPath(original)}.`,
      isEmulated
        ? " That held only emulated resources, and is renamed to end in .emulated."
        : " That may hold real resources, and stays.",
    );
  }
  await rename(shared, journalOf(folder));
}

import {
  type CourseOptions,
  type CourseRequest,
  type EngineName,
  OPERATOR,
  type ResumeRequest,
  UploadId,
} from "@coursewright/contracts";
import { defaultEngine } from "@coursewright/models";
import type { Platform } from "@coursewright/platform";
import { Problem } from "../gateway/problem.ts";

const USUAL_CAP_USD = 5;
const CAP_USD: Partial<Record<EngineName, number>> = { bedrock: 10 };
/** A program's calls have no price, so a count is all that bounds them. */
const COMMAND_CALLS = 200;

/** Fills in a request's defaults, and refuses what this caller or this server cannot have. */
export async function settleOptions(platform: Platform, owner: string, request: CourseRequest): Promise<CourseOptions> {
  const engine = request.engine ?? defaultEngine(platform.env);
  if (!engine) {
    throw new Problem(400, "The server has no Gemini key and no AWS credentials. Give it one, or name another engine.");
  }
  const options = { ...request, engine, capUsd: request.capUsd ?? CAP_USD[engine] ?? USUAL_CAP_USD };
  return allowed(platform, owner, options);
}

export function changeOptions(
  platform: Platform,
  owner: string,
  old: CourseOptions,
  changes: ResumeRequest,
): Promise<CourseOptions> {
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  const newEngine = (changes.engine ?? old.engine) !== old.engine;
  const newModel = newEngine || (changes.model ?? old.model) !== old.model;
  // A model belongs to its engine, and a price to its model.
  const kept = { ...old, model: newEngine ? undefined : old.model, price: newModel ? undefined : old.price };
  return allowed(platform, owner, { ...kept, ...(changes.docs && { docsPackage: undefined }), ...given });
}

async function allowed(platform: Platform, owner: string, options: CourseOptions): Promise<CourseOptions> {
  const { engine, price, recording, docs } = options;
  if (owner !== OPERATOR && (price || engine === "command")) {
    throw new Problem(403, "Only the operator may name a price or the command engine.");
  }
  if (engine === "command" && !platform.env.LEARN_MODEL_COMMAND?.trim()) {
    throw new Problem(400, "The command engine needs LEARN_MODEL_COMMAND set where the server runs.");
  }
  if (engine === "replay" && !recording) throw new Problem(400, "The replay engine needs a recording.");
  await requireUploads(platform, owner, [...docs, ...(recording ? [recording] : [])]);
  return engine === "command" ? { ...options, maxCalls: options.maxCalls ?? COMMAND_CALLS } : options;
}

export async function requireUploads({ db }: Platform, owner: string, docs: string[]): Promise<void> {
  for (const id of docs.filter((doc) => UploadId.safeParse(doc).success)) {
    const found = await db.query("SELECT 1 FROM uploads WHERE id = $1 AND owner = $2", [id, owner]);
    if (found.length === 0) throw new Problem(400, `There is no upload ${id}.`);
  }
}

import type { EngineName } from "@coursewright/contracts";
import type { Env, Job } from "@coursewright/platform";
import type { Engine } from "./engines/engine.ts";
import { openEngine } from "./engines/open-engine.ts";
import { relayEngine } from "./relay.ts";
import { replayEngine } from "./replay.ts";

/** A provider's client is kept for as long as its settings are, so that calls share connections. */
const opened = new WeakMap<Env, Map<EngineName, Engine>>();

export async function engineFor(job: Job, name: EngineName, entryId: string): Promise<Engine> {
  if (name === "relay") return relayEngine(job, entryId);
  if (name === "replay") return replayEngine(job);
  const engines = opened.get(job.env) ?? new Map<EngineName, Engine>();
  opened.set(job.env, engines);
  const engine = engines.get(name) ?? (await openEngine(name, job.env));
  engines.set(name, engine);
  return engine;
}

/** For when a setting in `env` has changed. */
export function forgetEngines(env: Env): void {
  opened.delete(env);
}

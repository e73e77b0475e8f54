import { megabytes, type Sandbox } from "@coursewright/isolation";
import { EXIT, type Exit } from "../exit.ts";
import { localSandbox, resolveSandbox } from "../local/sandbox-setting.ts";
import { currentEnv } from "../local/settings.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, printJson, say } from "../terminal/print.ts";

const NAMED = 6;
const LABEL_CHARS = 50;

/** This machine's own folder, and Docker's volumes where it is the sandbox. */
async function keepers(env: NodeJS.ProcessEnv): Promise<Sandbox[]> {
  const usesDocker = (await resolveSandbox(env)).isolation === "docker";
  return [await localSandbox("unisolated", env), ...(usesDocker ? [await localSandbox("docker", env)] : [])];
}

async function keptBy(all: Sandbox[]): Promise<{ items: { label: string; bytes: number }[]; bytes: number }> {
  const kept = (await Promise.all(all.map((each) => each.kept()))).flat();
  const sum = (items: typeof kept): number => items.reduce((total, { bytes }) => total + bytes, 0);
  const items = [...Map.groupBy(kept, ({ label }) => label)].map(([label, alike]) => ({ label, bytes: sum(alike) }));
  return { items: items.filter(({ bytes }) => bytes > 10_000).sort((a, b) => b.bytes - a.bytes), bytes: sum(kept) };
}

export async function describeKept(env: NodeJS.ProcessEnv): Promise<string> {
  const { items, bytes } = await keptBy(await keepers(env));
  if (items.length === 0) return "no tools or packages yet";
  const named = items
    .slice(0, NAMED)
    .map(
      ({ label, bytes }) =>
        `${label.length > LABEL_CHARS ? `${label.slice(0, LABEL_CHARS)}…` : label} (${megabytes(bytes)})`,
    );
  const more = items.length > NAMED ? `; and ${items.length - NAMED} more` : "";
  return `${megabytes(bytes)}, which ${LEARN} doctor --free deletes: ${named.join("; ")}${more}`;
}

export async function free({ json }: JsonFlag): Promise<Exit> {
  const all = await keepers(await currentEnv());
  const { bytes: before } = await keptBy(all);
  for (const keeper of all) await keeper.free();
  const freedBytes = Math.max(0, before - (await keptBy(all)).bytes);
  if (json) printJson({ ok: true, freedBytes });
  else say(`Freed ${megabytes(freedBytes)}. Your work is untouched, and each tool is fetched again when it is needed.`);
  return EXIT.done;
}

import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { formatUsd, messageOf, oneLine, Probe } from "@coursewright/contracts";
import { probeFault } from "@coursewright/isolation";
import { castFor, defaultEngine, recipientsOf, unpricedModels } from "@coursewright/models";
import { NOTHING_TO_INSTALL } from "@coursewright/runtimes";
import { z } from "zod";
import { askPrices } from "../build/ask-prices.ts";
import { WAYS_TO_GET_GOING } from "../build/choose-engine.ts";
import { requireWritable } from "../build/course-folder.ts";
import { connect, remoteAddress } from "../client/connect.ts";
import { EXIT, type Exit } from "../exit.ts";
import { inHome } from "../local/home.ts";
import { localSandbox, resolveSandbox } from "../local/sandbox-setting.ts";
import { currentEnv } from "../local/settings.ts";
import type { EngineFlags, JsonFlag } from "../program/flags.ts";
import { printJson, say, styled } from "../terminal/print.ts";
import { describeKept, free } from "./kept-tools.ts";

interface Check {
  name: string;
  /** A warning is something that not every use needs. */
  status: "ok" | "warning" | "failed";
  detail: string;
}

const COLOURS = { ok: "green", warning: "yellow", failed: "red" } as const;

export async function doctor(flags: EngineFlags & JsonFlag & { live?: boolean; free?: boolean }): Promise<Exit> {
  if (flags.free) return free(flags);
  if (flags.live) await askPrices(flags);
  const env = await currentEnv();
  const remote = remoteAddress(env);
  const checks: Check[] = [];
  const note = (check: Check): void => {
    checks.push(check);
    if (!flags.json)
      say(styled(COLOURS[check.status], check.status.padEnd(8)), oneLine(`${check.name}: ${check.detail}`));
  };
  const run = (name: string, look: () => Promise<string>, otherwise: Check["status"] = "failed"): Promise<void> =>
    look().then(
      (detail) => note({ name, status: "ok", detail }),
      (error: unknown) => note({ name, status: otherwise, detail: messageOf(error) }),
    );

  note({ name: "node", status: "ok", detail: process.version });
  await run("npm", () => versionOf("npm"));
  await run("home", () => requireWritable(inHome()).then(() => inHome()));
  await run("sandbox", () => trySandbox(env));
  await run("kept", () => describeKept(env), "warning");
  if (remote) await run("server", async () => (await connect()).courses().then(() => `${remote.url} takes your token`));
  else {
    await run("nats-server", () => versionOf("nats-server"));
    await run("engine", async () => describeEngine(flags, env), flags.live || flags.engine ? "failed" : "warning");
  }
  if (flags.live && checks.at(-1)?.status === "ok") {
    await run("live", async () => {
      const { results, spentUsd } = await probe(flags);
      for (const { role, schema, model, fault } of results) {
        note({
          name: `${role}/${schema}`,
          status: fault ? "failed" : "ok",
          detail: fault ?? `${model} gave a reply that fits`,
        });
      }
      if (results.length === 0) throw new Error("No service answered.");
      return `this cost ${formatUsd(spentUsd)}`;
    });
  }
  const ok = checks.every(({ status }) => status !== "failed");
  if (flags.json) printJson({ ok, checks });
  return ok ? EXIT.done : EXIT.failed;
}

async function versionOf(program: string): Promise<string> {
  const { stdout } = await promisify(execFile)(program, ["--version"], { timeout: 20_000 }).catch(() => {
    throw new Error("It is not installed. Starting with ./learn sets it up.");
  });
  return stdout.replace(`${program}:`, "").trim();
}

async function trySandbox(env: NodeJS.ProcessEnv): Promise<string> {
  const choice = await resolveSandbox(env);
  if (choice.isolation === null) throw new Error(choice.reason);
  const sandbox = await localSandbox(choice.isolation, env);
  const fault = await sandbox.session(NOTHING_TO_INSTALL, (session) => probeFault(session, NOTHING_TO_INSTALL));
  if (fault) throw new Error(`In ${choice.isolation}, ${fault}`);
  return `${choice.isolation} ran a trial exercise`;
}

function describeEngine({ engine: named, model, price }: EngineFlags, env: NodeJS.ProcessEnv): string {
  const engine = named ?? defaultEngine(env);
  if (!engine) throw new Error(`No model is set up. ${WAYS_TO_GET_GOING}`);
  const cast = castFor({ engine, model, price }, env);
  const [unpriced] = unpricedModels({ engine, model, price, review: true }, env);
  if (unpriced) {
    throw new Error(
      `No price is set. Set LEARN_PRICES=${unpriced}=IN,OUT, in USD per million tokens: 0,0 if it is free.`,
    );
  }
  return `${engine}; ${cast.teacher.model} writes and ${cast.reviewer.model} reviews; docs go to ${recipientsOf(cast, env).join(" and ") || "nobody"}`;
}

async function probe({ engine, model, price }: EngineFlags): Promise<Probe> {
  const gateway = await connect({ currentSettings: true });
  const { id } = await gateway.post("/probes", { engine, model, price }, z.object({ id: z.uuid() }));
  for (; ; await sleep(300)) {
    const state = await gateway.get(`/probes/${id}`, Probe);
    if (state.done) return state;
  }
}

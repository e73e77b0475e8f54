import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DEMO_COURSE } from "@coursewright/contracts/demo";
import type { Exit } from "../exit.ts";
import type { BuildFlags } from "../program/flags.ts";
import { build } from "./build.ts";
import { chooseSandbox } from "./choose-sandbox.ts";

export const DEMO = {
  ...DEMO_COURSE,
  docs: join(dirname(fileURLToPath(import.meta.resolve("fastify/package.json"))), "docs"),
  recording: fileURLToPath(new URL("../../demo", import.meta.url)),
};

const FLAGS: BuildFlags = {
  docs: [DEMO.docs],
  lessons: DEMO.lessons,
  package: DEMO.packages,
  engine: "replay",
  record: DEMO.recording,
  yes: true,
  wait: true,
};

export async function demo({ out, fresh, json, yes }: BuildFlags): Promise<Exit> {
  if (!process.env.LEARN_URL?.trim()) await chooseSandbox({ mayAsk: !yes });
  const flags = { ...FLAGS, ...(out === undefined ? {} : { out }), fresh: fresh === true, json: json === true };
  return build(DEMO.request, flags, [
    `Building "${DEMO.request}", from the docs inside the fastify package.`,
    "The model's replies are a recording of a real model, so no key is needed and nothing is spent. All else runs live.",
  ]);
}

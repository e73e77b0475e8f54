import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Exit } from "../exit.ts";
import type { BuildFlags } from "../program/flags.ts";
import { build } from "./build.ts";
import { chooseSandbox } from "./choose-sandbox.ts";
import { readOrder } from "./read-order.ts";

export const DEMO = {
  request: "I want to learn Fastify so I can build a small JSON API in TypeScript",
  docs: join(dirname(fileURLToPath(import.meta.resolve("fastify/package.json"))), "docs"),
  lessons: 6,
  /** The versions that the recording was made with. That of fastify comes with its docs. */
  packages: { "@fastify/type-provider-typebox": "6.3.0", "fastify-plugin": "6.0.1", typebox: "1.4.7" },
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

/** The same course, for the gateway to offer in the browser. */
export const servedDemo = {
  request: DEMO.request,
  async load() {
    const { body, docs, recorded } = await readOrder(DEMO.request, FLAGS);
    const files = recorded.map((call) => ({ path: `${call.step}.json`, bytes: Buffer.from(JSON.stringify(call)) }));
    return { body, docs: docs.flatMap((each) => each.files ?? []), recording: { name: "recording", files } };
  },
};

export async function demo({ out, fresh, json, yes }: BuildFlags): Promise<Exit> {
  if (!process.env.LEARN_URL?.trim()) await chooseSandbox({ mayAsk: !yes });
  const flags = { ...FLAGS, ...(out === undefined ? {} : { out }), fresh: fresh === true, json: json === true };
  return build(DEMO.request, flags, [
    `Building "${DEMO.request}", from the docs inside the fastify package.`,
    "The model's replies are a recording of a real model, so no key is needed and nothing is spent. All else runs live.",
  ]);
}

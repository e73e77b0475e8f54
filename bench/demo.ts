// Times `learn demo` in an empty LEARN_HOME, and again with its packages installed: node bench/demo.ts [--json] [OUT]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { machine } from "./machine.ts";

/** Fifteen for each of its six lessons. */
const MOST_SECONDS = 90;
const { values, positionals } = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
const laptop = await setUpLaptop({}, { bare: true });

async function seconds(args: string[]): Promise<number> {
  const start = performance.now();
  const { code, stderr } = await laptop.learn(["demo", ...args]);
  if (code !== 0) throw new Error(`The demo failed: ${stderr}`);
  return Math.round((performance.now() - start) / 1000);
}

try {
  const cold = await seconds(positionals.flatMap((out) => ["--out", resolve(out)]));
  const warm = await seconds(["--fresh"]);
  const ok = cold <= MOST_SECONDS;
  if (values.json) console.log(JSON.stringify({ ok, cold, warm, targets: { cold: MOST_SECONDS }, machine: machine() }));
  else console.log(`${cold} s cold (at most ${MOST_SECONDS}) and ${warm} s warm, on ${machine()}`);
  process.exitCode = ok ? 0 : 1;
} finally {
  await laptop.close();
}

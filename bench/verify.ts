// Compares verifying an exercise with running the tools on the same variants, bare: node bench/verify.ts [--json] [ISOLATION]
import { parseArgs } from "node:util";
import { IsolationName } from "@coursewright/contracts";
import { verifyExercise } from "@coursewright/exercises";
import type { Session } from "@coursewright/isolation";
import { notesApi, testSandbox, withFastify } from "@coursewright/testkit/sandbox";
import { machine } from "./machine.ts";

const MOST = 1.5;
const { values, positionals } = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
const sandbox = testSandbox(IsolationName.parse(positionals[0] ?? "bubblewrap"));

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function verify(session: Session): Promise<void> {
  const { solution } = await verifyExercise(session, notesApi, withFastify);
  if (solution.outcome !== "passed") throw new Error("The sample exercise failed.");
}

await sandbox.prepare(withFastify);
const verifying = await seconds(() => sandbox.session(withFastify, verify));
// The tools on each variant in turn, in a temporary folder with no isolation.
const bare = await testSandbox("unisolated").session(withFastify, ({ test, example, printed }) =>
  seconds(() => verify({ test, example, printed })),
);
const ratio = verifying / bare;
if (values.json) console.log(JSON.stringify({ verifying, bare, ratio, targets: { ratio: MOST }, machine: machine() }));
else
  console.log(`${verifying.toFixed(1)} s verifying, ${bare.toFixed(1)} s bare: ${ratio.toFixed(2)} (at most ${MOST})`);
process.exitCode = ratio <= MOST ? 0 : 1;

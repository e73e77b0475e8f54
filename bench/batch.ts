// What a large batch costs in memory, and what it costs a person: node bench/batch.ts [--sandbox] [--json]
//
// The real `learn batch` runs on a fresh laptop: the seven services in the background process, with nats-server (which
// must be on PATH) and the embedded database. That is the harder case for a person, since every service shares one
// thread and one database connection with the batch. The provider is the strict Gemini stand-in, which takes 1 s for
// every call. A real model takes far longer, so the share of our own overhead is overstated here.
//
// A small course is one reviewed lesson on the ten pages of the Tally docs. Its exercise is not run, unless --sandbox
// is given, which takes several times as long. Batches run 16 courses at once, four times the default.
//
// Memory is the peak of the summed resident sizes of `learn batch`, the background process and all that they start,
// nats-server included, sampled each second. The stand-in is not counted. Each batch has a background process of its own.
//
// A person's course has three lessons, and is timed from its POST to the commit of its first approved lesson. The idle
// time is the median of three, after the small batch. It is compared with the slowest of three that are started when
// 20%, 45% and 70% of the large batch are done. Those three count towards that batch's memory.
import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { CourseSummary } from "@coursewright/contracts";
import { scriptedModel, TALLY, tallyDocs } from "@coursewright/testkit";
import { type Laptop, setUpLaptop } from "@coursewright/testkit/laptop";
import { startStandIn } from "@coursewright/testkit/providers";
import { type Address, Gateway } from "../apps/cli/src/client/gateway.ts";
import { reportRatios, runBenchmark } from "./ratios.ts";

const CALL_MS = 1000;
const ROWS = { few: 20, many: 200 };
const CONCURRENCY = 16;
const PERSON_AT = [0.2, 0.45, 0.7];
const WITH_SANDBOX = process.argv.includes("--sandbox");

/** In MiB: these processes, and all below them. */
async function residentSize(roots: number[]): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const table = stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const counted = new Set(roots);
  for (const parent of counted) for (const [pid = 0, ppid] of table) if (ppid === parent) counted.add(pid);
  return table.reduce((sum, [pid = 0, , kib = 0]) => sum + (counted.has(pid) ? kib : 0), 0) / 1024;
}

async function secondsToFirstLesson({ learnHome }: Laptop): Promise<number> {
  const address: Address = JSON.parse(await readFile(join(learnHome, "server.json"), "utf8"));
  const gateway = new Gateway(address, async () => address);
  const pages = Object.entries(tallyDocs()).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  const body = {
    request: TALLY.request,
    docs: [await gateway.upload("docs", pages)],
    lessons: 3,
    engine: "gemini",
    skipQuestions: true,
  };
  const began = Date.now();
  const { id } = await gateway.post("/courses", body, CourseSummary);
  // The stream ends when the course does.
  const first = (await gateway.events(id, 0, Number.POSITIVE_INFINITY)).find(({ name }) => name === "lesson.approved");
  if (!first) throw new Error(`The person's course has no lesson: ${(await gateway.view(id)).reason}`);
  return (Date.parse(first.at) - began) / 1000;
}

interface Measured {
  ready: number;
  seconds: number;
  peakMiB: number;
  personSeconds: number[];
}

async function runBatch(
  closing: AsyncDisposableStack,
  laptop: Laptop,
  rows: number,
  personAt: number[],
): Promise<Measured> {
  const requests = Array.from({ length: rows }, (_, index) => `${TALLY.request} for team ${index + 1}`);
  await writeFile(join(laptop.home, "topics.txt"), requests.join("\n"));
  const flags = `--docs docs --lessons 1 --concurrency ${CONCURRENCY} --yes --json`.split(" ");
  const began = performance.now();
  const { child, ran } = laptop.start(["batch", "topics.txt", ...flags]);
  closing.defer(() => void child.kill());
  const landed = (): Promise<number> =>
    readFile(join(laptop.home, "courses/topics/results.csv"), "utf8").then(
      (text) => text.split(",ready,").length - 1,
      () => 0,
    );

  let peakMiB = 0;
  const people: Promise<number>[] = [];
  while (child.exitCode === null && child.signalCode === null) {
    peakMiB = Math.max(peakMiB, await residentSize([child.pid, await laptop.serverPid()].flatMap((pid) => pid ?? [])));
    if ((await landed()) >= rows * (personAt[people.length] ?? Number.POSITIVE_INFINITY)) {
      people.push(secondsToFirstLesson(laptop));
      people.at(-1)?.catch(() => {});
    }
    await sleep(1000);
  }
  const { stdout, stderr } = await ran;
  if (stdout === "" || people.length < personAt.length)
    throw new Error(`The batch did not run: ${stderr.slice(-1000)}`);
  const seconds = (performance.now() - began) / 1000;
  return { ready: JSON.parse(stdout).counts.ready, seconds, peakMiB, personSeconds: await Promise.all(people) };
}

await runBenchmark(async (closing) => {
  const provider = closing.adopt(
    await startStandIn("gemini", { answer: scriptedModel(), delayMs: () => CALL_MS }),
    ({ close }) => close(),
  );
  const settings = { ...provider.env, LEARN_SANDBOX: WITH_SANDBOX ? "bubblewrap" : "off" };
  async function newLaptop(): Promise<Laptop> {
    return closing.adopt(await setUpLaptop(settings), ({ close }) => close());
  }

  const first = await newLaptop();
  const few = await runBatch(closing, first, ROWS.few, []);
  const idle: number[] = [];
  while (idle.length < 3) idle.push(await secondsToFirstLesson(first));
  await first.close();
  const many = await runBatch(closing, await newLaptop(), ROWS.many, PERSON_AT);

  const idleSeconds = idle.toSorted((a, b) => a - b)[1] ?? Number.NaN;
  const busySeconds = Math.max(...many.personSeconds);
  const ratios = [
    {
      name: "Share of the courses that finished",
      ratio: (few.ready + many.ready) / (ROWS.few + ROWS.many),
      target: { atLeast: 1 },
    },
    {
      name: `Peak memory, ${ROWS.many} courses to ${ROWS.few}`,
      ratio: many.peakMiB / few.peakMiB,
      target: { atMost: 2 },
    },
    { name: "First lesson, during the batch to idle", ratio: busySeconds / idleSeconds, target: { atMost: 2 } },
  ];
  reportRatios("batch", ratios, {
    Sandbox: settings.LEARN_SANDBOX,
    [`${ROWS.few} courses, s`]: Math.round(few.seconds),
    [`${ROWS.many} courses, s`]: Math.round(many.seconds),
    [`${ROWS.few} courses, peak MiB`]: Math.round(few.peakMiB),
    [`${ROWS.many} courses, peak MiB`]: Math.round(many.peakMiB),
    "First lesson when idle, s": Number(idleSeconds.toFixed(1)),
    "First lesson during the batch, s": Number(busySeconds.toFixed(1)),
  });
});

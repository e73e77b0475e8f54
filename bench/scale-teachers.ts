// How much faster four teachers write lessons than one: node bench/scale-teachers.ts [--json]
//
// Each service is a process of its own, on a real nats-server and a real Postgres; both must be on PATH (initdb, for
// Postgres). The provider is the strict Gemini stand-in, which takes 2 s for each of a lesson's two calls. A real model
// takes far longer, so the share of our own overhead is overstated here. Every teacher has 2 slots, so that four make
// 8 calls at once, which is within the default limit on the provider.
//
// Courses of 8 lessons on the Tally docs are first built as far as their outlines. The researcher and the reviewer are
// then stopped, so that only writing is measured. For one teacher and then for four, one course warms the processes
// up, and six are timed: from accepting the outlines to the commit of the last draft, by the database's clock. Handing
// out, reserving, journaling and settling all fall within that time.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CourseSummary, type ServiceName } from "@coursewright/contracts";
import { createLog, openPostgres, startNatsServer } from "@coursewright/platform";
import { scriptedModel, TALLY, tallyDocs } from "@coursewright/testkit";
import { freePort, startPostgres } from "@coursewright/testkit/postgres";
import { startStandIn } from "@coursewright/testkit/providers";
import { Gateway } from "../apps/cli/src/client/gateway.ts";
import { until } from "../packages/testkit/src/platform/until.ts";
import { reportRatios, runBenchmark } from "./ratios.ts";
import { startService } from "./start-service.ts";

const CALL_MS = 2000;
const SLOTS = 2;
const LESSONS = 8;
const COURSES = { warmUp: 1, timed: 6 };

await runBenchmark(async (closing) => {
  const folder = closing.adopt(await mkdtemp(join(tmpdir(), "coursewright-bench-")), (path) =>
    rm(path, { recursive: true }),
  );
  const postgres = closing.adopt(await startPostgres(), ({ stop }) => stop());
  const nats = closing.adopt(await startNatsServer(join(folder, "bus")), ({ stop }) => stop());
  const provider = closing.adopt(
    await startStandIn("gemini", {
      answer: scriptedModel(),
      delayMs: ({ step }) => (step.startsWith("lesson/") ? CALL_MS : 0),
    }),
    ({ close }) => close(),
  );
  const db = closing.adopt(openPostgres(postgres.url, createLog({ LEARN_LOG_LEVEL: "silent" })), ({ close }) =>
    close(),
  );
  const port = await freePort();
  const address = { url: `http://127.0.0.1:${port}`, token: crypto.randomUUID() };
  const env = {
    ...provider.env,
    PATH: process.env.PATH,
    HOME: folder,
    NATS_URL: nats.url,
    DATABASE_URL: postgres.url,
    LEARN_PORT: String(port),
    LEARN_TOKEN: address.token,
    LEARN_TEACHER_SLOTS: String(SLOTS),
  };
  async function start(names: ServiceName[]): Promise<() => Promise<unknown>> {
    const starting = names.map((name) => startService(name, env));
    const stop = (): Promise<unknown> =>
      Promise.allSettled(starting.map((each) => each.then(({ child, exited }) => child.kill() && exited)));
    closing.defer(async () => void (await stop()));
    await Promise.all(starting);
    return stop;
  }
  const [, stopGroundwork] = await Promise.all([
    start(["meter", "intake", "curriculum"]),
    start(["researcher", "reviewer"]),
  ]);

  /** Waits for this many such events in these courses, and returns the time of the last. */
  async function lastOf(count: number, name: string, ids: string[]): Promise<Date> {
    const sql =
      "SELECT max(created_at) AS at FROM outbox WHERE name = $1 AND course_id = ANY($2) HAVING count(*) >= $3";
    return until(`${count} of ${name}`, async () => (await db.query<{ at: Date }>(sql, [name, ids, count]))[0]?.at);
  }

  const gateway = new Gateway(address, async () => address);
  const pages = Object.entries(tallyDocs()).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  const docs = [await gateway.upload("docs", pages)];
  const body = {
    request: TALLY.request,
    docs,
    lessons: LESSONS,
    engine: "gemini",
    capUsd: 50,
    skipQuestions: true,
    confirmPlan: true,
  };
  const outlined: string[] = [];
  while (outlined.length < 2 * (COURSES.warmUp + COURSES.timed))
    outlined.push((await gateway.post("/courses", body, CourseSummary)).id);
  await lastOf(outlined.length, "plan.proposed", outlined);
  await stopGroundwork();

  async function secondsToWrite(courses: number): Promise<number> {
    const ids = outlined.splice(0, courses);
    const [began] = await db.query<{ at: Date }>("SELECT now() AS at");
    await Promise.all(ids.map((id) => gateway.steer(id, "plan", { accept: true })));
    return (Number(await lastOf(courses * LESSONS, "lesson.drafted", ids)) - Number(began?.at)) / 1000;
  }
  async function afterAdding(teachers: number): Promise<number> {
    await start(Array.from({ length: teachers }, () => "teacher"));
    await secondsToWrite(COURSES.warmUp);
    return secondsToWrite(COURSES.timed);
  }
  const [one, four] = [await afterAdding(1), await afterAdding(3)];

  reportRatios(
    "scale-teachers",
    [{ name: "Speed, four teachers to one", ratio: one / four, target: { atLeast: 3.5 } }],
    {
      Lessons: COURSES.timed * LESSONS,
      "Slots a teacher": SLOTS,
      "One teacher, s": Number(one.toFixed(1)),
      "Four teachers, s": Number(four.toFixed(1)),
    },
  );
});

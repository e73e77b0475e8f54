import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { AttemptState, Bill, CourseView, LessonView, WorkView } from "@coursewright/contracts";
import { type CourseFiles, unpackCourse } from "@coursewright/course";
import { TALLY, tallyDocs } from "@coursewright/testkit";
import { tallyAnswer } from "@coursewright/testkit/shipped";
import { z } from "zod";
import { until } from "../../packages/testkit/src/platform/until.ts";
import type { Cluster } from "./cluster.ts";

export const CAP_USD = 2;
export const PRICE = { input: 1, output: 5 };
const SOLVED = "export const add = (a, b) => Math.min(a + b, 110);\nexport const isFull = (count) => count > 109;\n";
const WithId = z.object({ id: z.string() });

export interface Outcome {
  /** The course's folder with the learner's work in it, less what names the course or a time. */
  files: CourseFiles;
  /** What each line of the learner's log says. */
  log: string[];
  /** Whether the server said that a move may have taken effect, so that it was made again and may count twice. */
  wasUnsure: boolean;
  bill: Bill;
}

/** Builds a course and takes its first lesson, as a client that tries the other gateway when one fails. */
export async function takeCourse(
  cluster: Cluster,
  hooks: { onCourse(id: string): void; onMove(): void },
): Promise<Outcome> {
  let turn = 0;
  function send(method: string, path: string, body?: object): Promise<Buffer<ArrayBuffer>> {
    const headers = {
      authorization: `Bearer ${cluster.token}`,
      "idempotency-key": randomUUID(),
      ...(body && { "content-type": "application/json" }),
    };
    return until(`${method} ${path} is answered`, async () => {
      const url = `${cluster.gateways[turn++ % cluster.gateways.length]}/v1${path}`;
      const answer = await fetch(url, { method, headers, body: body ? JSON.stringify(body) : null })
        .then(async (response) => ({ status: response.status, bytes: Buffer.from(await response.arrayBuffer()) }))
        .catch(() => undefined);
      if (!answer || answer.status >= 500) return false;
      if (answer.status >= 400) throw new Error(`${method} ${path}: ${answer.bytes}`);
      return answer.bytes;
    });
  }
  const call = async <Value>(schema: z.ZodType<Value>, ...request: Parameters<typeof send>): Promise<Value> =>
    schema.parse(JSON.parse(String(await send(...request))));
  let wasUnsure = false;
  async function move<Value>(schema: z.ZodType<Value>, ...request: Parameters<typeof send>): Promise<Value> {
    hooks.onMove();
    try {
      return await call(schema, ...request);
    } catch (error) {
      if (!String(error).includes("may have taken effect")) throw error;
      wasUnsure = true;
      // If it did take effect, this may be refused. The log and the files show whether one of the two was kept.
      return call(schema, ...request).catch(() => schema.parse(null));
    }
  }

  const upload = await call(WithId, "POST", "/uploads", {
    files: Object.entries(tallyDocs()).map(([path, content]) => ({ path, content })),
  });
  const order = {
    request: TALLY.request,
    docs: [upload.id],
    lessons: 1,
    capUsd: CAP_USD,
    price: PRICE,
    skipQuestions: true,
  };
  const { id } = await move(WithId, "POST", "/courses", order);
  hooks.onCourse(id);
  const [course, lesson] = [`/courses/${id}`, `/courses/${id}/lessons/u1-l1`];
  await until("the course is ready", async () => {
    const { status, reason } = await sleep(200).then(() => call(CourseView, "GET", course));
    if (status === "paused" || status === "failed") throw new Error(`The build is ${status}: ${reason}`);
    return status === "ready";
  });

  const [file] = (await move(WorkView, "GET", `${lesson}/files`)).files;
  await move(z.unknown(), "POST", `${lesson}/hints`);
  await move(z.unknown(), "PUT", `${lesson}/files`, { path: file?.path, content: SOLVED, base: file?.digest });
  const attempt = await move(WithId, "POST", `${course}/attempts`, { lessonId: "u1-l1" });
  hooks.onMove();
  await until(
    "the attempt has run",
    async () => (await call(AttemptState, "GET", `${course}/attempts/${attempt.id}`)).status !== "pending",
  );
  await move(z.unknown(), "POST", `${lesson}/prediction`, { text: "7" });
  const { quiz } = await move(LessonView, "GET", lesson);
  await move(z.unknown(), "POST", `${lesson}/quiz`, { answers: quiz.map((question) => tallyAnswer(question)) });

  hooks.onMove();
  const files = await unpackCourse(await send("GET", `${course}/archive`));
  const lines = (files.get(".learn/progress.jsonl") ?? "")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  files.delete(".learn/progress.jsonl");
  return {
    files: new Map([...files].map(([path, text]) => [path, text.replaceAll(id, "ID")])),
    log: lines.map(({ kind, step, passed, hint }) => [kind, step, passed, hint].join(" ")).sort(),
    wasUnsure,
    bill: await call(Bill, "GET", `${course}/cost`),
  };
}

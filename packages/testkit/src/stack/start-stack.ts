import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { type CourseOptions, type CourseRequest, CourseView } from "@coursewright/contracts";
import { type CourseFiles, Manifest, unpackCourse } from "@coursewright/course";
import { curriculumService } from "@coursewright/curriculum";
import { intakeService } from "@coursewright/intake";
import { meterService } from "@coursewright/meter";
import { type Env, historyOf, type PastEvent } from "@coursewright/platform";
import { researcherService } from "@coursewright/researcher";
import { reviewerService } from "@coursewright/reviewer";
import { sandboxService } from "@coursewright/sandbox";
import { teacherService } from "@coursewright/teacher";
import { afterAll, beforeEach } from "vitest";
import { startTestbed, type Testbed, until } from "../platform/index.ts";
import type { Provider } from "../providers/start-stand-in.ts";
import { TALLY, tallyDocs } from "../script/tally-docs.ts";
import { copyCourse } from "./copy-course.ts";
import { makeHome, toolEnv } from "./make-home.ts";
import { type ScriptedProvider, startScriptedProvider } from "./scripted-provider.ts";

export const TOKEN = "a-test-token";

export interface Built extends CourseView {
  history: PastEvent[];
  /** The names of its events, oldest first. */
  events: string[];
  /** Empty until the outline is accepted. */
  files: CourseFiles;
  manifest: Manifest | undefined;
  /** A file of the lesson with this number, from 1. */
  lessonFile(number: number, path?: string): string | undefined;
}

type LessonWishes = Partial<Pick<CourseOptions, "lessons" | "capUsd" | "price" | "review">>;

/** All seven services on a real bus and database, behind their gateway, with a scripted provider. */
export interface Stack {
  url: string;
  bed: Testbed;
  provider: ScriptedProvider;
  call(method: string, path: string, body?: unknown, headers?: Record<string, string>): Promise<Response>;
  upload(files: Record<string, string>, name?: string): Promise<string>;
  /** Starts a one-lesson course on the Tally docs that asks nothing, unless `wishes` say otherwise. */
  submit(wishes?: Partial<CourseRequest>): Promise<string>;
  /** Waits until nothing more will happen without a person. */
  settled(id: string): Promise<Built>;
  build(wishes?: Partial<CourseRequest>): Promise<Built>;
  /** As `build`, but from an outline that is made once for each number of lessons, so only the lessons' steps run. */
  buildLessons(wishes?: LessonWishes): Promise<Built>;
  /** Posts to one of the course's routes, and waits as `settled` does. */
  steer(id: string, move: string, body?: unknown): Promise<Built>;
  close(): Promise<void>;
}

/** No code is run unless `env` sets `LEARN_SANDBOX`. With `databaseUrl`, each worker has `replicas` copies. */
export async function startStack(
  options: {
    env?: Env;
    provider?: Provider;
    databaseUrl?: string;
    replicas?: number;
    gateway?: Parameters<typeof intakeService>[1];
  } = {},
): Promise<Stack> {
  const home = await mkdtemp(join(tmpdir(), "coursewright-stack-"));
  await makeHome(home);
  const provider = await startScriptedProvider(options.provider);
  const bed = await startTestbed(options.databaseUrl);
  const env = {
    ...toolEnv(),
    HOME: homedir(),
    LEARN_HOME: home,
    LEARN_SANDBOX: "off",
    ...provider.env,
    ...options.env,
  };
  const listening = Promise.withResolvers<string>();
  for (let replica = 0; replica < (options.replicas ?? 1); replica++) {
    const workers = [
      sandboxService(env),
      reviewerService(),
      teacherService(),
      curriculumService(),
      researcherService(env),
    ];
    await bed.run([meterService(env), ...workers], env);
  }
  await bed.run([intakeService(env, { ...options.gateway, port: 0, token: TOKEN, onListen: listening.resolve })], env);
  const url = await listening.promise;

  const call: Stack["call"] = (method, path, body, headers) =>
    fetch(url + path, {
      method,
      headers: {
        authorization: `Bearer ${TOKEN}`,
        ...(body === undefined ? {} : { "content-type": "application/json" }),
        ...headers,
      },
      ...(body === undefined ? {} : { body: typeof body === "string" ? body : JSON.stringify(body) }),
    });
  async function json(method: string, path: string, body?: unknown): Promise<{ id: string }> {
    const response = await call(method, path, body, { "idempotency-key": randomUUID() });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return (await response.json()) as { id: string };
  }

  const outlines = new Map<number, string>();
  async function outlineOf(lessons: number): Promise<string> {
    const known = outlines.get(lessons);
    if (known) return known;
    const { script, fault } = provider;
    provider.reset();
    const { id } = await stack.build({ lessons, confirmPlan: true });
    provider.reset();
    Object.assign(provider, { script, fault });
    outlines.set(lessons, id);
    return id;
  }

  const stack: Stack = {
    url,
    bed,
    provider,
    call,
    async upload(files, name = "docs") {
      const body = { name, files: Object.entries(files).map(([path, content]) => ({ path, content })) };
      return (await json("POST", "/v1/uploads", body)).id;
    },
    async submit(wishes = {}) {
      const docs = wishes.docs ?? [await stack.upload(tallyDocs())];
      const usual = { request: TALLY.request, lessons: 1, skipQuestions: true, engine: options.provider ?? "gemini" };
      return (await json("POST", "/v1/courses", { ...usual, ...wishes, docs })).id;
    },
    async settled(id) {
      const pending = "SELECT 1 FROM inbox WHERE course_id = $1 AND state = 'pending' LIMIT 1";
      await until("the course has no job left", async () => (await bed.db.query(pending, [id])).length === 0);
      const view = CourseView.parse(await json("GET", `/v1/courses/${id}`));
      const archive = await call("GET", `/v1/courses/${id}/archive`);
      const files: CourseFiles = archive.ok ? await unpackCourse(await archive.bytes()) : new Map();
      const manifest = archive.ok ? Manifest.parse(JSON.parse(files.get("course.json") ?? "")) : undefined;
      const paths = manifest?.units.flatMap(({ lessons }) => lessons.map(({ path }) => path)) ?? [];
      const history = await historyOf(bed.db, id);
      const lessonFile: Built["lessonFile"] = (number, path = "README.md") => files.get(`${paths[number - 1]}/${path}`);
      return { ...view, history, events: history.map(({ name }) => name), files, manifest, lessonFile };
    },
    build: async (wishes) => stack.settled(await stack.submit(wishes)),
    buildLessons: async ({ lessons = 1, ...changes } = {}) =>
      stack.steer(await copyCourse(bed.db, await outlineOf(lessons), changes), "plan", { accept: true }),
    steer: async (id, move, body = {}) => stack.settled((await json("POST", `/v1/courses/${id}/${move}`, body)).id),
    async close() {
      await bed.close();
      await provider.close();
      await rm(home, { recursive: true, force: true });
    },
  };
  return stack;
}

/** One stack for a test file. Its provider is reset before each test. */
export async function stackForFile(options: Parameters<typeof startStack>[0] = {}): Promise<Stack> {
  const stack = await startStack(options);
  beforeEach(() => stack.provider.reset());
  afterAll(() => stack.close());
  return stack;
}

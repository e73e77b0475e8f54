import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { meterService } from "@coursewright/meter";
import { askKnot, teacher } from "@coursewright/testkit/metering";
import { startTestbed, until } from "@coursewright/testkit/platform";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { openEngine } from "../../packages/models/src/engines/open-engine.ts";
import { portableSchema } from "../../packages/models/src/portable-schema.ts";
import { freePorts } from "../free-ports.ts";

const prefix = `${process.env.LEARN_E2E_TOOLS ?? join(tmpdir(), "coursewright-e2e-tools")}-llama`;
if (!existsSync(prefix)) {
  const from = ["-c", "conda-forge", "--override-channels"];
  execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, ...from, "llama.cpp=*=cpu*", "gguf", "numpy"]);
}
const model = join(prefix, "tiny.gguf");
execFileSync(join(prefix, "bin/python"), [join(import.meta.dirname, "tiny-model.py"), model]);

// As by default, four slots share one context. A token is a byte.
const [port] = await freePorts(1);
const flags = `--host 127.0.0.1 --port ${port} --ctx-size 4096 --threads 1 --chat-template chatml --seed 7 --offline`;
const server = spawn(join(prefix, "bin/llama-server"), ["-m", model, ...flags.split(" ")], { stdio: "ignore" });
afterAll(() => server.kill());
const env = { OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`, OPENAI_API_KEY: "dummy" };
await until("llama.cpp is up", async () => (await fetch(`http://127.0.0.1:${port}/health`).catch(() => ({}))).ok);

const Reply = z.object({ knots: z.array(z.enum(["bowline", "hitch"])).min(3), holds: z.boolean().nullable() });
const engine = await openEngine("openai", env);
const request = { step: "knot", model: "tiny", modelSetting: "--model", instruction: "Name knots.", input: "Mooring" };
const ask = (changes, signal = new AbortController().signal) =>
  engine({ ...request, schema: portableSchema(Reply), effort: "low", maxOutputTokens: 1500, ...changes }, signal);
const longInput = (n) => `${n} ${"Rope. ".repeat(350)}`;

test("its grammar gives a typed answer, with as many items as the schema asks, and its usage is read", async () => {
  const { text, stop, usage } = await ask();
  expect(stop).toBe("done");
  expect(Reply.safeParse(JSON.parse(text)).error).toBeUndefined();
  expect(usage.input + usage.cacheRead).toBeGreaterThan(100);
  expect(usage.output).toBeGreaterThanOrEqual(text.length);
});

test("it stops at the output limit", async () => {
  expect(await ask({ maxOutputTokens: 10 })).toMatchObject({ stop: "length", usage: { output: 10 } });
});

test("a prompt over its context says which context is needed", async () => {
  const advice = expect.stringMatching(/too small.*65536.*--ctx-size/s);
  await expect(ask({ input: "Rope. ".repeat(1000) })).rejects.toMatchObject({ fault: "needs-user", message: advice });
});

test("four prompts that each fit fail when they are sent together, with advice", async () => {
  const ended = await Promise.allSettled([1, 2, 3, 4].map((n) => ask({ input: longInput(n) })));
  expect(ended.find(({ reason }) => reason)?.reason.message).toContain("LEARN_OPENAI_CONCURRENCY=1");
});

test("by default the meter sends them one at a time, and all are answered", async () => {
  const bed = await startTestbed();
  onTestFinished(bed.close);
  const answers = [];
  const work = async (job) => {
    const prompt = { schema: Reply, context: { use: longInput(job.lessonId) }, maxOutputTokens: 1000 };
    answers.push(await askKnot(job, `knot/${job.lessonId}`, prompt));
  };
  await bed.run([meterService(env), teacher(work)], env);
  const course = await bed.createCourse({ engine: "openai", model: "tiny", price: { input: 0, output: 0 } });
  await course.assign(4);

  expect(await course.idle("meter", "teacher")).toMatchObject({ status: "building" });
  expect(answers).toHaveLength(4);
});

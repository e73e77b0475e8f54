import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type Ran, setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { until } from "@coursewright/testkit/platform";
import { parse } from "csv-parse/sync";
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { openTerminal, TERMINAL_ENV } from "../in-terminal.ts";

const provider = await startScriptedProvider();
const laptop = await setUpLaptop({ ...provider.env, ...TERMINAL_ENV, LEARN_SANDBOX: "off" });
const { learn, home } = laptop;
beforeEach(() => provider.reset());
afterAll(() => Promise.all([laptop.close(), provider.close()]));

const SMALL = ["--docs", "docs", "--lessons", "1"];
const coursesBegun = (): number => provider.steps(/^intake\//).length;

async function table(path: string): Promise<Record<string, string>[]> {
  return parse(await readFile(join(home, "courses", path)), { bom: true, columns: true });
}

function resultOf({ stdout, stderr }: Ran): { counts: Record<string, number>; worstUsd: number } {
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout);
}

test("it asks first, a bad row fails alone, and the failed rows can be fed back in", async () => {
  const lines = [
    "Topic;Cap",
    "Tally for cooks;2,50",
    "Tally for bakers;0,001",
    "Tally for tailors;lots",
    "Tally for cooks;",
  ];
  await writeFile(join(home, "team.csv"), lines.join("\r\n"));

  const unasked = await learn(["batch", "team.csv", ...SMALL], { input: "y\n" });
  expect(unasked).toMatchObject({ code: 2, stderr: expect.stringContaining("Add --yes") });
  expect(unasked.stdout).toContain("Worst case: $2.50");
  expect(provider.calls).toEqual([]);
  expect(existsSync(join(home, "courses"))).toBe(false);

  const terminal = openTerminal(["batch", "team.csv", ...SMALL], { cwd: home, env: laptop.env });
  onTestFinished(() => terminal.close());
  await terminal.shows("Build 2 courses into ~/courses/team? [y/N]");
  expect(provider.calls).toEqual([]);
  terminal.press("y\r");
  expect((await terminal.ended).code).toBe(1);
  const results = await table("team/results.csv");
  expect(results.map(({ status }) => status)).toEqual(["ready", "paused", "failed", "duplicate"]);
  expect(existsSync(join(results[0]?.folder ?? "", "course.json"))).toBe(true);

  const failed = join(home, "courses/team/failed.csv");
  await writeFile(failed, (await readFile(failed, "utf8")).replace(/"0,001"|lots(?=,)/g, "1"));
  const again = await learn(["batch", failed, ...SMALL, "--yes", "--json"]);
  expect(resultOf(again)).toMatchObject({ counts: { ready: 2 }, worstUsd: 2 });
  expect(again.code).toBe(0);
  expect(await table("team/failed.csv")).toEqual([]);
  const all = await table("team/results.csv");
  expect(all.map(({ status }) => status)).toEqual(["ready", "ready", "ready"]);
  expect(all[0]?.course_id).toBe(results[1]?.course_id);
  expect(coursesBegun()).toBe(3);

  const done = await learn(["batch", "team.csv", ...SMALL, "--dry-run", "--json"]);
  expect(resultOf(done)).toMatchObject({ counts: { ready: 2, pending: 0 }, worstUsd: 0 });
});

test("through a server that limits its rate, a batch that is killed, reordered and given another cap pays once", async () => {
  // Any command that needs the services starts them.
  await writeFile(join(home, "list.txt"), "1. Tally, amber\n2. Tally, birch\n3. Tally, cedar\n4. Tally, delta\n");
  if (!(await laptop.serverPid())) await learn(["batch", "list.txt", "--dry-run"]);
  const server = JSON.parse(await readFile(join(laptop.learnHome, "server.json"), "utf8"));
  const seen = { uploads: [] as number[], submitted: 0, unanswered: false };
  const proxy = createServer((incoming, response) => {
    if (incoming.url === "/v1/uploads" && seen.uploads.push(Date.now()) === 1) {
      return void incoming.resume().on("end", () => response.writeHead(429, { "retry-after": "2" }).end());
    }
    const isLost = incoming.url === "/v1/courses" && ++seen.submitted === 3;
    const { method, headers } = incoming;
    const onward = request(server.url + incoming.url, { method, headers }, (answer) => {
      seen.unanswered ||= isLost;
      if (!isLost) answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(onward.on("error", () => response.destroy()));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => proxy.close().closeAllConnections());
  await once(proxy, "listening");
  const env = { LEARN_URL: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, LEARN_TOKEN: server.token };
  const gate = Promise.withResolvers<void>();
  provider.script = {
    "^intake/": (sound, { input }) => (input.includes("birch") ? gate.promise.then(() => sound) : sound),
  };
  const command = ["batch", "list.txt", ...SMALL, "--no-review", "--concurrency", "2", "--yes", "--json"];

  // Amber ends, birch is in mid-call, cedar's course is made and its answer lost, and delta waits for a place.
  const { child, ran } = laptop.start(command, { env });
  await until("the third course is made", () => seen.unanswered);
  child.kill("SIGKILL");
  await ran;
  expect((await table("list/results.csv")).map(({ status }) => status)).toEqual([
    "ready",
    "pending",
    "pending",
    "pending",
  ]);
  expect(seen.submitted).toBe(3);
  expect(seen.uploads).toHaveLength(2);
  expect((seen.uploads[1] ?? 0) - (seen.uploads[0] ?? 0)).toBeGreaterThanOrEqual(1990);

  gate.resolve();
  await writeFile(join(home, "list.txt"), "- Tally, delta\n- Tally, cedar\n- Tally, birch\n- Tally, amber\n");
  const rerun = await learn([...command, "--cap", "3"], { env });
  expect(resultOf(rerun).counts).toMatchObject({ ready: 4, pending: 0, failed: 0 });
  expect(coursesBegun()).toBe(4);
  expect(provider.steps(/^lesson\/.*\/steps$/)).toHaveLength(4);
  expect(provider.steps(/\/(review|verdict)$/)).toEqual([]);
});

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { TALLY, tallyDocs } from "@coursewright/testkit";
import { until } from "@coursewright/testkit/platform";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { type LessonEntry, Manifest } from "../packages/course/src/folder/format.ts";
import { LABEL } from "../packages/exercises/src/isolation/docker/container.ts";
import { backupSuite } from "./compose/backup-suite.ts";
import { LESSONS, type Outcome, outcomeOf, submit } from "./compose/builds.ts";
import { faultSuite } from "./compose/fault-suite.ts";
import { gatewaySuite } from "./compose/gateway-suite.ts";
import { insideSuite } from "./compose/inside-suite.ts";
import { stackSuite } from "./compose/stack-suite.ts";
import { docker, linesOf } from "./compose/start-compose.ts";
import { startServer } from "./compose/start-server.ts";

// One image and one stack serve every suite here, so they run in order.

const sandboxes = async () => linesOf(await docker("ps", "--quiet", "--filter", `label=${LABEL}`));
const earlierSandboxes = await sandboxes();
const server = await startServer();
afterAll(() => server.stop());

beforeEach(({ onTestFailed }) => {
  const since = new Date().toISOString();
  onTestFailed(async () => {
    const logs = linesOf(await server.compose("logs", "--since", since));
    console.log(
      logs
        .filter((line) => !line.includes('"msg":"handled"'))
        .slice(-60)
        .map((line) => line.slice(0, 400))
        .join("\n"),
    );
  });
});

let undisturbed: Outcome;
beforeAll(async () => {
  undisturbed = await outcomeOf(server, await submit(server));
});

function lessonsOf(manifest: string | undefined): LessonEntry[] {
  return Manifest.parse(JSON.parse(manifest ?? "")).units.flatMap(({ lessons }) => lessons);
}

describe("the stack", () => stackSuite(server));

describe("seeing inside", () => insideSuite(server, () => undisturbed));

describe("an undisturbed course", () => {
  test("is ready, with each step bought once and its exercises verified in Docker", () => {
    const { view, files, steps, bill } = undisturbed;
    expect(view).toMatchObject({
      isolation: ["docker"],
      lessons: Array(LESSONS).fill({ state: "ready", problems: [] }),
    });
    expect(steps).toEqual([...new Set(steps)]);
    expect(bill).toMatchObject({ calls: steps.length, assumedUsd: 0 });
    expect(bill.usd).toBeGreaterThan(0);
    const lessons = lessonsOf(files.get("course.json"));
    expect(lessons.map(({ exercise }) => exercise)).toEqual(Array(LESSONS).fill("verified"));
    for (const { path } of lessons) {
      expect([...files.keys()]).toContainEqual(expect.stringMatching(`^${path}/exercise/.+\\.test\\.js$`));
      expect([...files.keys()]).toContainEqual(expect.stringMatching(`^${path}/\\.answers/solution/`));
    }
  });

  test("is built by the CLI too, in TypeScript, given LEARN_URL and LEARN_TOKEN", async () => {
    await mkdir(join(server.home, "docs"));
    for (const [name, page] of Object.entries(tallyDocs())) await writeFile(join(server.home, "docs", name), page);
    server.provider.script = {};
    await server.learn(TALLY.request, ..."--docs docs --lessons 1 --out course --yes --wait".split(" "));
    const lessons = lessonsOf(await readFile(join(server.home, "course/course.json"), "utf8"));
    expect(lessons).toMatchObject([{ state: "ready", exercise: "verified" }]);
  });
});

describe("a course finishes the same, and pays again only for calls in flight, after", () => {
  faultSuite(server, () => undisturbed);
  afterAll(() =>
    until("no exercise's container is left", async () => (await sandboxes()).length <= earlierSandboxes.length),
  );
});

describe("backup and restore", () => backupSuite(server, () => undisturbed));

describe("the gateway", () => gatewaySuite(server));

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { TALLY, tallyDocs } from "@coursewright/testkit";
import { describe, expect, test } from "vitest";
import { type LessonEntry, Manifest } from "../packages/course/src/folder/format.ts";
import { expectUnharmed, holdAt, LESSONS, outcomeOf, WRITING } from "./compose/builds.ts";
import { kill } from "./compose/fault-suite.ts";
import { insideSuite } from "./compose/inside-suite.ts";
import { serverForFile } from "./compose/server-for-file.ts";
import { stackSuite } from "./compose/stack-suite.ts";

const { server, undisturbed } = await serverForFile();

function lessonsOf(manifest: string | undefined): LessonEntry[] {
  return Manifest.parse(JSON.parse(manifest ?? "")).units.flatMap(({ lessons }) => lessons);
}

describe("the stack", () => stackSuite(server));

describe("seeing inside", () => insideSuite(server, undisturbed));

describe("an undisturbed course", () => {
  test("is ready, with each step bought once and its exercises verified in Docker", () => {
    const { view, files, steps, bill } = undisturbed();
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

// The other faults, each of which waits out a lease, are in release/compose-faults.test.ts.
test("a course finishes the same, and pays again only for calls in flight, after its teachers are killed", async () => {
  const { id, gate } = await holdAt(server, WRITING);
  const start = await kill(server, "teacher");
  gate.open();
  await start();
  const outcome = await outcomeOf(server, id);
  expectUnharmed(outcome, undisturbed(), gate.held);
  expect(outcome.steps.length).toBeGreaterThan(undisturbed().steps.length);
});

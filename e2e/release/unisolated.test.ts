import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { arithmetic, plain, testSandbox } from "@coursewright/testkit/sandbox";
import { beforeAll, expect, test } from "vitest";
import { starterFiles } from "../../packages/exercises/src/gaps.ts";
import { supervisionSuite } from "../sandbox-kill/containment-suite.ts";

beforeAll(() => testSandbox("unisolated").prepare(plain));

supervisionSuite("unisolated");

test("removes its temporary folder", async () => {
  // Encoded, since a run's own paths are taken out of its output.
  const code = "console.log(btoa(process.cwd()))";
  const { output } = await testSandbox("unisolated").session(plain, (session) => session.example(code));
  expect(atob(output)).toContain("coursewright-run-");
  expect(existsSync(dirname(atob(output)))).toBe(false);
});

test("gives the same result as bubblewrap", async () => {
  const [unisolated, isolated] = await Promise.all(
    (["unisolated", "bubblewrap"] as const).map((isolation) =>
      testSandbox(isolation).session(plain, (session) => session.test(starterFiles(arithmetic, plain))),
    ),
  );
  expect(unisolated?.outcome).toBe("failed");
  expect(unisolated).toEqual(isolated);
});

import { isBlocking } from "@coursewright/contracts";
import { testSandbox } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { auditExercise } from "../apps/cli/src/audit/audit-exercise.ts";
import { auditCases, folderOf } from "./audit-cases.ts";
import { withMiller } from "./fixtures/exercises/command.ts";
import { mirroredEnv } from "./mirrors.ts";

const sandbox = testSandbox("bubblewrap", {}, await mirroredEnv());
await auditCases("first", sandbox);

test("a tool that no source file names comes through environment.yml", async () => {
  const findings = await auditExercise(await folderOf(withMiller), async () => sandbox);
  expect(findings.filter(isBlocking)).toEqual([]);
});

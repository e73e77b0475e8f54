import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { isBlocking } from "@coursewright/contracts";
import type { Sandbox } from "@coursewright/isolation";
import { RUNTIMES } from "@coursewright/runtimes";
import { afterAll, describe, test } from "vitest";
import { auditExercise } from "../apps/cli/src/audit/audit-exercise.ts";
import type { Case, Fixture } from "./fixtures/exercises/fixture.ts";

export const root = await mkdtemp(join(tmpdir(), "coursewright-audit-"));
afterAll(() => rm(root, { recursive: true }));

export async function folderOf({ starter, solution, hints }: Fixture): Promise<string> {
  const folder = join(await mkdtemp(join(root, "case-")), "lesson");
  const files = [
    ...Object.entries(starter).map(([path, content]) => [`exercise/${path}`, content]),
    ...Object.entries(solution).map(([path, content]) => [`.answers/solution/${path}`, content]),
    ...(hints ? [[".answers/hints.json", JSON.stringify(hints)]] : []),
  ];
  for (const [path, content] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

/** The `first` cases of a runtime are a sound exercise, and a weak one that only a wrong answer shows up. */
export function auditCases(which: "first" | "others", sandbox: Sandbox, runtimes = RUNTIMES.map(({ name }) => name)) {
  return Array.fromAsync(runtimes, async (runtime) => {
    const { cases }: { cases: Case[] } = await import(`./fixtures/exercises/${runtime}.ts`);
    const first = [cases[0], cases.find(([, , check = ""]) => /constant|wrong-answer|command-can/.test(check))];
    if (first.includes(undefined)) throw new Error(`${runtime} needs a case in which a wrong answer passes.`);
    describe.concurrent(runtime, () => {
      for (const [name, fixture, check] of cases.filter((each) => first.includes(each) === (which === "first"))) {
        test(name, async ({ expect }) => {
          const blocking = (await auditExercise(await folderOf(fixture), async () => sandbox)).filter(isBlocking);
          expect(blocking).toEqual(check ? expect.arrayContaining([expect.objectContaining({ check })]) : []);
        });
      }
    });
  });
}

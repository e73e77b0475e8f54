import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { closedFile } from "./closed-file.ts";

test.for<[string, string, "executable" | "library" | undefined]>([
  ["755", "644", undefined],
  ["744", "644", "executable"],
  ["755", "640", "library"],
])("of an executable of mode %s and a library of mode %s, the closed one is: %s", async ([own, library, closed]) => {
  const folder = await mkdtemp(join(tmpdir(), "closed-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, mode] of Object.entries({ executable: own, library })) {
    await writeFile(join(folder, name), "");
    await chmod(join(folder, name), mode);
  }
  const program = { executable: join(folder, "executable"), libraries: [join(folder, "library")], systemData: [] };
  expect(closedFile(program)).toBe(closed && join(folder, closed));
});

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { solutionFiles } from "@coursewright/exercises";
import { openSandbox } from "@coursewright/isolation";
import { arithmetic, plain } from "@coursewright/testkit/sandbox";
import { expect, onTestFinished, test } from "vitest";

test("installs the compiler into an empty cache in a private folder, under umask 077, and runs it", async () => {
  const home = await mkdtemp(join(tmpdir(), "private home-"));
  const umask = process.umask(0o077);
  onTestFinished(async () => {
    process.umask(umask);
    await rm(home, { recursive: true });
  });

  const sandbox = openSandbox({ isolation: "bubblewrap", cacheDir: join(home, "cache"), limits: { seconds: 90 } });
  const result = await sandbox.session(plain, (session) => session.test(solutionFiles(arithmetic, plain)));
  expect(result.outcome).toBe("passed");
});

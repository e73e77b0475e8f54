import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { latestNpmVersion } from "../../packages/sources/src/latest-npm-version.ts";
import { startDocsServer } from "../../packages/testkit/src/docs-server.ts";

test("asks the registry in the user's settings, and tells a missing package from a fault", async () => {
  const versions = Object.fromEntries(
    ["2.1.0", "3.0.0-beta.1"].map((version) => [version, { name: "kettle", version }]),
  );
  const kettle = JSON.stringify({ name: "kettle", "dist-tags": { latest: "2.1.0", next: "3.0.0-beta.1" }, versions });
  const registry = await startDocsServer({ routes: { "/kettle": kettle, "/flaky": ({ socket }) => socket.destroy() } });
  const cache = mkdtempSync(join(tmpdir(), "npm-cache-"));
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    rmSync(cache, { recursive: true });
    await registry.close();
  });
  for (const [key, value] of Object.entries({ registry: registry.url, cache, noproxy: "127.0.0.1" })) {
    vi.stubEnv(`npm_config_${key}`, value);
    vi.stubEnv(`NPM_CONFIG_${key.toUpperCase()}`, value);
  }

  const notNames = ["--help", "../kettle", "kettle.tgz", `${registry.url}/other`];
  expect(await Promise.all(notNames.map(latestNpmVersion))).toEqual([null, null, null, null]);
  expect(registry.requests).toEqual([]);
  await Promise.all([
    expect(latestNpmVersion("kettle")).resolves.toBe("2.1.0"),
    expect(latestNpmVersion("teapot")).resolves.toBeNull(),
    expect(latestNpmVersion("flaky")).rejects.toThrow("npm could not look up flaky (ECONNRESET)"),
  ]);
});

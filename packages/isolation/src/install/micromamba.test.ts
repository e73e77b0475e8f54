import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findMicromamba } from "./micromamba.ts";

async function machine() {
  const home = await mkdtemp(join(tmpdir(), "micromamba-"));
  const release = { status: 200, sum: createHash("sha256").update("program").digest("hex"), requests: 0 };
  const server = createServer(({ url }, response) => {
    release.requests++;
    response.writeHead(release.status).end(url.endsWith(".sha256") ? `${release.sum}\n` : "program");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => rm(home, { recursive: true }).finally(() => server.close()));
  const env = { PATH: home, LEARN_MICROMAMBA_MIRROR: `http://127.0.0.1:${server.address().port}` };
  return { home, release, find: () => findMicromamba(join(home, "cache"), env) };
}

test("a failed or altered download is refused, the next try works, and it is then kept", async () => {
  const { release, find } = await machine();
  const { sum } = release;
  release.status = 503;
  await expect(find()).rejects.toMatchObject({
    permanent: false,
    message: expect.stringContaining("Could not download"),
  });
  Object.assign(release, { status: 200, sum: "0".repeat(64) });
  await expect(find()).rejects.toThrow("checksum");
  release.sum = sum;
  expect(await readFile(await find(), "utf8")).toBe("program");
  release.requests = 0;
  await find();
  expect(release.requests).toBe(0);
});

test.for([
  ["--skip-run-link-scripts", true],
  ["--older", false],
])("the user's own is used only if it can skip packages' scripts: %s", async ([flag, isUsed]) => {
  const { home, find } = await machine();
  await writeFile(join(home, "micromamba"), `#!/bin/sh\necho ${flag}\n`, { mode: 0o755 });
  expect((await find()) === join(home, "micromamba")).toBe(isUsed);
});

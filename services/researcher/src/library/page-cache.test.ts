import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createFetcher } from "@coursewright/sources";
import { jumpingClock, startDocsServer } from "@coursewright/testkit";
import { openTestDatabase } from "@coursewright/testkit/platform";
import { expect, onTestFinished, test } from "vitest";
import { pageCache, prunePageCache } from "./page-cache.ts";

test("a second course gets a public page from the cache once its server confirms it, and old pages go", async () => {
  const folder = await mkdtemp(join(tmpdir(), "page-cache-"));
  const db = await openTestDatabase(join(folder, "db"));
  const page = ({ headers }, response) =>
    headers["if-none-match"] === '"1"'
      ? response.writeHead(304).end()
      : response.writeHead(200, { etag: '"1"' }).end("# Amber \0");
  const site = await startDocsServer({ routes: { "/a.md": page } });
  onTestFinished(() => Promise.all([site.close(), db.close()]).then(() => rm(folder, { recursive: true })));
  const fetchOnce = () =>
    createFetcher({ clock: jumpingClock(), allowedHosts: [], cache: pageCache(db), isPublicAddress: () => true }).fetch(
      `${site.url}/a.md`,
    );

  const [first, second] = [await fetchOnce(), await fetchOnce()];
  expect(second).toEqual(first);
  expect(site.requests.at(-1).headers["if-none-match"]).toBe('"1"');

  await db.query("UPDATE page_cache SET stored_at = now() - interval '31 days'");
  await prunePageCache(db);
  expect(await pageCache(db).get(`${site.url}/a.md`)).toBeUndefined();
});

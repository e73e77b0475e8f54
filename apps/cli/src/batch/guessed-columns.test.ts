import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stackForFile, TOKEN } from "@coursewright/testkit/stack";
import { afterAll, expect, test } from "vitest";
import { Gateway } from "../client/gateway.ts";
import { planRows } from "./plan-rows.ts";
import { priceRows } from "./price-rows.ts";
import { readSheet } from "./read/read-sheet.ts";
import { FAILED, openResults } from "./results.ts";
import { SharedDocs } from "./shared-docs.ts";

const stack = await stackForFile();
const address = { url: stack.url, token: TOKEN };
const gateway = new Gateway(address, async () => address);
const folder = await mkdtempDisposable(join(tmpdir(), "coursewright-guessed-"));
afterAll(() => folder.remove());
const FILE = join(folder.path, "topics.csv");

async function rowsOf(file, flags) {
  const setting = {
    flags: { engine: "gemini", ...flags },
    from: folder.path,
    out: folder.path,
    docs: new SharedDocs(),
  };
  return planRows((await readSheet(file)).rows, setting);
}

async function rowWith(column, cell, flags) {
  await writeFile(FILE, `request,${column}\nA guessed column,${cell}\n`);
  return (await rowsOf(FILE, flags))[0];
}

test.for([
  ["budget", 40, { cap: 2 }, 2],
  ["Max cost", 40, {}, 5],
  ["Budget (USD)", 40, {}, 5],
  ["Cap (hours)", 40, {}, 5],
  ["cap €", 40, {}, 5],
  ["budget", 1, { cap: 2 }, 1],
  ["budget", 1, {}, 1],
  ["cap", 40, { cap: 2 }, 40],
  ["Cap ($)", 40, {}, 40],
])("%s of %d with %j gives a cap of %d", async ([column, cell, flags, capUsd]) => {
  const row = await rowWith(column, cell, flags);

  expect((await priceRows(gateway, [row])).worstUsd).toBe(capUsd);
  expect(row.work.order.body.capUsd ?? 5).toBe(capUsd);
});

test("a budget does not raise the cap of a course that was begun", async () => {
  const { id } = await stack.build({ capUsd: 0.0001 });
  const row = await rowWith("budget", 3, {});
  row.work.memory = { courseId: id };

  await priceRows(gateway, [row]);
  expect(row.work.changes.capUsd).toBeUndefined();
});

test("a provider does not choose who bills, and neither guess comes back from failed.csv as a sure column", async () => {
  const row = await rowWith("provider,budget", "bedrock,40", {});
  expect(row.outcome).toMatchObject({ status: "failed", reason: expect.stringContaining("name the column engine") });

  await (await openResults(folder.path, FILE, [row]))();
  const [again] = await rowsOf(join(folder.path, FAILED), { engine: "bedrock" });
  expect(again.work).toMatchObject({ budget: 40, changes: { capUsd: undefined } });
});

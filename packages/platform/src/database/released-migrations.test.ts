import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { FIXTURES } from "@coursewright/testkit/fixtures";
import { expect, test } from "vitest";

test("there is a fixture of the oldest release that must open", () => {
  expect(FIXTURES.map(({ name }) => name)).toContain("0.2.0");
});

test.for(FIXTURES)("the migrations of $name are unchanged", async (fixture) => {
  for (const [name, sha256] of Object.entries(fixture.migrations)) {
    const sql = await readFile(join(import.meta.dirname, "../../migrations", name), "utf8");
    const digest = createHash("sha256").update(sql.replaceAll("\r\n", "\n")).digest("hex");
    expect(digest, `${name} is released: put the change in a new migration`).toBe(sha256);
  }
});

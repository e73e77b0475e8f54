// Run as a program, it seeds a local copy of conda-forge with what the tests in Docker install: they have no network.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { condaSpec, toolsOf } from "@coursewright/runtimes";
import { condaPlatform } from "../packages/isolation/src/install/micromamba.ts";
import { SHELL_TOOLS } from "../packages/isolation/src/shell/shell-script.ts";
import { E2E_TOOLS } from "./mirrors.ts";

const ROOT = join(E2E_TOOLS, "conda");

export function channelSettings(): Record<string, string> {
  return { CONDA_CHANNEL_ALIAS: `file://${ROOT}`, MAMBA_CHANNEL_ALIAS: `file://${ROOT}` };
}

async function seed(tools: Record<string, string>): Promise<void> {
  const specs = Object.entries(tools).map(condaSpec);
  const done = join(ROOT, createHash("sha256").update(specs.join()).digest("hex"));
  if (existsSync(done)) return;
  const flags = ["--dry-run", "--json", "-y", "-c", "conda-forge", "--override-channels", "-p", join(ROOT, "none")];
  const { LINK } = JSON.parse(execFileSync("micromamba", ["create", ...flags, ...specs], { encoding: "utf8" })).actions;
  for (const subdir of [condaPlatform(), "noarch"]) {
    const folder = join(ROOT, "conda-forge", subdir);
    await mkdir(folder, { recursive: true });
    const index = JSON.parse(
      await readFile(join(folder, "repodata.json"), "utf8").catch(() => '{"packages":{},"packages.conda":{}}'),
    );
    for (const { url, channel: _, ...record } of LINK.filter((each) => each.subdir === subdir)) {
      const records = index[record.fn.endsWith(".conda") ? "packages.conda" : "packages"];
      if (record.fn in records) continue;
      const response = await fetch(url);
      if (!response.ok) throw new Error(`Could not download ${record.fn}.`);
      await writeFile(join(folder, record.fn), await response.bytes());
      records[record.fn] = record;
    }
    await writeFile(join(folder, "repodata.json"), JSON.stringify({ info: { subdir }, ...index }));
  }
  await writeFile(done, "");
}

if (import.meta.main) {
  process.umask(0o022);
  await seed(SHELL_TOOLS);
  for (const runtime of process.argv.slice(2)) await seed(toolsOf({ runtime, packages: { any: "" } }));
}

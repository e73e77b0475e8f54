// Runs the benchmarks one after another, each in a process of its own. docs/figures.md describes them.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";

const NAMES = ["course", "spoiled", "scale-teachers", "batch", "read-docs", "verify", "tools", "demo", "learner"];

const program = new Command("npm run bench --")
  .addArgument(new Argument("[names...]", "default: all of them").choices(NAMES))
  .option("--quick", "make the delays of the course's stand-in a tenth as long")
  .option("--json", "print one object: the course's figures, and the others under their names")
  .parse();
const { quick, json } = program.opts<{ quick?: boolean; json?: boolean }>();
const names = NAMES.filter((name) => program.args.length === 0 || program.args.includes(name));

const scratch = mkdtempSync(join(tmpdir(), "coursewright-bench-"));
const demoCourse = join(scratch, "course");
const ARGS: Record<string, string[]> = { course: quick ? ["--quick"] : [], demo: [demoCourse], learner: [demoCourse] };

function run(name: string): { ok: boolean } {
  const args = [join(import.meta.dirname, `${name}.ts`), ...(json ? ["--json"] : []), ...(ARGS[name] ?? [])];
  console.error(`\n# ${name}`);
  const { status, stdout } = spawnSync(process.execPath, args, {
    stdio: ["ignore", json ? "pipe" : "inherit", "inherit"],
    encoding: "utf8",
  });
  return { ...(stdout ? JSON.parse(stdout) : {}), ok: status === 0 };
}

try {
  const results: Record<string, { ok: boolean }> = {};
  for (const name of names) {
    // The learner's commands are timed on the demo's course.
    if (name === "learner" && !existsSync(demoCourse)) run("demo");
    results[name] = run(name);
  }
  const { course, ...others } = results;
  const ok = Object.values(results).every((result) => result.ok);
  if (json) console.log(JSON.stringify({ ...course, ...others, ok }, null, 2));
  process.exitCode = ok ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

import { execFileSync, spawnSync } from "node:child_process";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ExerciseKey, openCourse, PATHS, readJson } from "@coursewright/course/folder";

/** Times the learner's commands through the launcher, each in turns with what it is compared to. */
const USAGE = "Usage: node bench/learner.ts [--json] [--rounds N] COURSE (a TypeScript course, such as learn demo's)";
const TARGETS = { nextRatio: 5, checkExtraSeconds: 0.5 };
const LAUNCHER = join(import.meta.dirname, "../learn");
const NODE = join(import.meta.dirname, "../.tools/bin/node");

interface Timing {
  seconds: number;
  cpuSeconds: number;
}

/** Bash's `time` also counts the processor time of a command's children. */
function time(command: string[], cwd: string): Timing {
  const script = 'TIMEFORMAT="%3R %3U %3S"; time "$@" >/dev/null';
  const { status, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], {
    cwd,
    // Extra certificates slow every start of Node, which would flatter a ratio.
    env: { ...process.env, LC_ALL: "C", LEARN_URL: "", NODE_EXTRA_CA_CERTS: undefined },
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${command.join(" ")} ended with ${status}: ${stderr}`);
  const [seconds = 0, user = 0, system = 0] = (stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return { seconds, cpuSeconds: user + system };
}

function medians(timings: Timing[]): Timing {
  const median = (key: keyof Timing): number =>
    timings.map((timing) => timing[key]).sort((a, b) => a - b)[Math.floor(timings.length / 2)] ?? 0;
  return { seconds: median("seconds"), cpuSeconds: median("cpuSeconds") };
}

/** The first round warms the caches, and does not count. */
function compare(rounds: number, ours: () => Timing, bare: () => Timing): { ours: Timing; bare: Timing } {
  const pairs = Array.from({ length: rounds + 1 }, () => ({ ours: ours(), bare: bare() })).slice(1);
  return { ours: medians(pairs.map((pair) => pair.ours)), bare: medians(pairs.map((pair) => pair.bare)) };
}

const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" }, rounds: { type: "string", default: "5" } },
  allowPositionals: true,
});
const [given] = positionals;
const rounds = Number(values.rounds);
if (given === undefined || !Number.isInteger(rounds) || rounds < 1) {
  console.error(USAGE);
  process.exit(2);
}

const scratch = await mkdtemp(join(tmpdir(), "coursewright-bench-"));
try {
  const root = join(scratch, "course");
  await cp(resolve(given), root, { recursive: true });
  await rm(join(root, PATHS.progress), { force: true });
  const [lesson] = (await openCourse(root)).lessons;
  const key = lesson && (await readJson(join(lesson.folder, PATHS.exerciseKey), ExerciseKey));
  if (!lesson || key?.runtime !== "typescript") throw new Error(USAGE);

  const next = compare(
    rounds * 5,
    () => time([LAUNCHER, "next"], root),
    () => time([NODE, "-e", "0"], root),
  );

  // The bare tool is the exercise's own `npm test`, without npm's start, on the same solution.
  const [exercise, bare] = [join(lesson.folder, PATHS.exercise), join(scratch, "bare")];
  for (const part of [PATHS.starter, PATHS.solution])
    await cp(join(lesson.folder, part), exercise, { recursive: true });
  await cp(exercise, bare, { recursive: true });
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], { cwd: bare });
  // The first check may install packages, for which it needs the whole environment.
  execFileSync(LAUNCHER, ["check", "1"], { cwd: root });
  const check = compare(
    rounds,
    () => time([LAUNCHER, "check", "1"], root),
    () => time(["sh", "-c", '"$0" node_modules/.bin/tsc && "$0" --test', NODE], bare),
  );

  const nextRatio = { wall: next.ours.seconds / next.bare.seconds, cpu: next.ours.cpuSeconds / next.bare.cpuSeconds };
  // The CPU time of what runs in the sandbox is not counted, so only wall time compares.
  const checkExtra = check.ours.seconds - check.bare.seconds;
  const load = loadavg()[0] ?? 0;
  // With more work than cores, wall time measures the neighbours.
  const judgedBy = load > availableParallelism() ? "cpu" : "wall";
  const ok = nextRatio[judgedBy] <= TARGETS.nextRatio && checkExtra <= TARGETS.checkExtraSeconds;
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, load ${load.toFixed(1)}`;
  if (values.json) console.log(JSON.stringify({ ok, judgedBy, machine, next, nextRatio, check, checkExtra }, null, 2));
  else {
    const row = (name: string, { seconds, cpuSeconds }: Timing): string =>
      `${name.padEnd(20)}${seconds.toFixed(3)} s wall, ${cpuSeconds.toFixed(3)} s CPU`;
    console.log(
      [
        machine,
        row("node -e 0", next.bare),
        row("learn next", next.ours),
        `  ${nextRatio.wall.toFixed(2)} times as long, ${nextRatio.cpu.toFixed(2)} in CPU (target: ${TARGETS.nextRatio})`,
        row("tsc && node --test", check.bare),
        row("learn check", check.ours),
        `  ${checkExtra.toFixed(2)} s more (target: ${TARGETS.checkExtraSeconds}); its CPU time leaves out the sandbox`,
        `${ok ? "Within" : "Over"} the targets.${judgedBy === "cpu" ? " The machine is busy: next is judged by CPU time, and check needs an idle one." : ""}`,
      ].join("\n"),
    );
  }
  process.exitCode = ok ? 0 : 1;
} finally {
  await rm(scratch, { recursive: true, force: true });
}

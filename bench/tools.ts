// Times a warm `learn check` against the bare tool with a warm cache, on the same solved exercise.
import { execFileSync } from "node:child_process";
import { mkdir, mkdtempDisposable, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Toolchain } from "@coursewright/contracts";
import { openCourse, PATHS, readTree } from "@coursewright/course/folder";
import { folderStore } from "@coursewright/course/store";
import { toolsOf } from "@coursewright/runtimes";
import { TALLY, toolCourse } from "@coursewright/testkit";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { testSandbox } from "@coursewright/testkit/sandbox";
import { type Ratio, reportRatios, runBenchmark } from "./ratios.ts";

const ROUNDS = 7;
/** Each bare run follows an edit, as a learner's does. PostgreSQL's server is already running. */
const BARE = {
  go: { run: 'echo "// $$" >>counter.go && go test -count=1 -vet=off ./...' },
  rust: { run: 'echo "// $$" >>src/lib.rs && cargo test --offline --tests' },
  postgresql: {
    before: "initdb -A trust -U postgres data && pg_ctl -w -l log -o \"-k $PWD -h ''\" -D data start",
    run: `psql -h "$PWD" -U postgres -c "EXPLAIN SELECT 1" && psql -h "$PWD" -U postgres -c "SELECT count(*) FROM pg_indexes"`,
    after: "pg_ctl -w -D data stop",
  },
} as const;

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;

await runBenchmark(async (closing) => {
  const provider = closing.adopt(await startScriptedProvider(), (each) => each.close());
  const laptop = closing.adopt(await setUpLaptop(provider.env), (each) => each.close());
  const [ratios, figures]: [Ratio[], Record<string, number>] = [[], {}];
  for (const name of ["go", "rust", "postgresql"] as const) {
    provider.script = toolCourse(name);
    await laptop.learn([
      `${TALLY.request} in ${name}`,
      "--docs",
      "docs",
      "--yes",
      "--lessons",
      "1",
      "--wait",
      "--out",
      name,
    ]);
    const course = await openCourse(join(laptop.home, name));
    const lesson = await folderStore(course).lesson("u1-l1");
    const cwd = join(course.lessons[0]?.folder ?? "", PATHS.exercise);
    if (name === "postgresql")
      await laptop.learn(["shell"], { cwd: course.root, input: lesson.solution[0]?.content ?? "" });
    else for (const { path, content } of lesson.solution) await writeFile(join(cwd, path), content);

    const bare = closing.use(await mkdtempDisposable("/tmp/coursewright-bare-")).path;
    for (const { path, content } of name === "postgresql" ? [] : await readTree(cwd)) {
      await mkdir(dirname(join(bare, path)), { recursive: true });
      await writeFile(join(bare, path), content);
    }
    // PostgreSQL refuses to run as root.
    const programs = await testSandbox("unisolated").programsOf(toolsOf(Toolchain.parse(lesson.key)));
    const env = { PATH: `${programs}:/usr/bin:/bin`, HOME: bare, CGO_ENABLED: "0" };
    const asUser = process.getuid?.() === 0 ? ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] : ["env"];
    execFileSync("chmod", ["-R", "a+rwX", bare]);
    const sh = (script = ":"): unknown =>
      execFileSync("env", [...asUser, "sh", "-c", script], { cwd: bare, env, stdio: "pipe" });
    const scripts: { before?: string; run: string; after?: string } = BARE[name];
    async function check(): Promise<void> {
      const { code, stdout, stderr } = await laptop.learn(["check", "1"], { cwd: course.root });
      if (code !== 0) throw new Error(stdout + stderr);
    }

    sh(scripts.before);
    const [ours, theirs]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await seconds(check));
      theirs.push(await seconds(() => sh(scripts.run)));
    }
    sh(scripts.after);
    figures[`${name}Check`] = Number(median(ours).toFixed(2));
    figures[`${name}Bare`] = Number(median(theirs).toFixed(2));
    ratios.push({ name: `${name}ExtraSeconds`, ratio: median(ours) - median(theirs), target: { atMost: 1 } });
  }
  reportRatios("tools", ratios, figures);
});

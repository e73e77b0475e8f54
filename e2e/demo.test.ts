import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cp, readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { openCourse } from "@coursewright/course";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { afterAll, expect, test } from "vitest";
import { readRecording } from "../apps/cli/src/build/recording.ts";

const root = join(import.meta.dirname, "..");
const laptop = await setUpLaptop({}, { bare: true });
afterAll(() => laptop.close());

// A fresh copy of the project in a home folder of mode 700, on a PATH that has none of this checkout's tools.
const clone = join(laptop.home, "coursewright");
const tracked = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: root, encoding: "utf8" });
for (const path of tracked.split("\0").filter((each) => each && existsSync(join(root, each)))) {
  await cp(join(root, path), join(clone, path));
}
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.startsWith(root))
  .join(delimiter);
const conda = Object.entries(process.env).filter(([name]) => /^(CONDA|MAMBA)/.test(name));
const env = { ...Object.fromEntries(conda), ...laptop.env, PATH, LEARN_SANDBOX: "auto" };
const out = join(laptop.home, "courses/fastify");

function learn(args, cwd) {
  return new Promise((resolve) => {
    execFile(join(clone, "learn"), args, { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
const built = await learn(["demo"], clone);

test("on a fresh clone, the demo builds six lessons with no key, says what is recorded, and ends with what to type", async () => {
  expect(built, built.stderr).toMatchObject({ code: 0 });
  expect(built.stdout).toMatch(
    /^Recorded: the model's replies\.\nLive, on this machine: .*run in (bubblewrap|docker)/m,
  );
  expect(built.stdout.split("\n").slice(-3)).toEqual(["  cd ~/courses/fastify", `  ${join(clone, "learn")} next`, ""]);
  expect((await openCourse(out)).lessons.map(({ exercise }) => exercise)).toEqual(Array(6).fill("verified"));
});

test("for every lesson, check fails on the starter and passes on the solution", async () => {
  for (const { folder } of (await openCourse(out)).lessons) {
    expect(await learn(["check"], folder)).toMatchObject({ code: 1, stdout: expect.stringContaining("Not yet") });
    await cp(join(folder, ".answers/solution"), join(folder, "exercise"), { recursive: true });
    expect(await learn(["check"], folder)).toMatchObject({ code: 0, stdout: expect.stringContaining("Passed") });
  }
});

test("every cited fact links to a passage that is really in the docs", async () => {
  const sources = await readFile(join(out, "SOURCES.md"), "utf8");
  const lines = (await readFile(join(out, ".learn/passages.jsonl"), "utf8")).trim().split("\n");
  const passages = new Map(lines.map((line) => JSON.parse(line)).map((passage) => [passage.id, passage]));
  for (const { folder, facts } of (await openCourse(out)).lessons) {
    const page = await readFile(join(folder, "README.md"), "utf8");
    const linked = new Set([...page.matchAll(/\]\(\.\.\/\.\.\/\.\.\/SOURCES\.md#(\w+)\)/g)].map(([, id]) => id));
    expect(facts.length).toBeGreaterThan(5);
    expect(linked).toEqual(new Set(facts.flatMap((fact) => fact.passages)));
    for (const id of linked) {
      const { source, text } = passages.get(id);
      // A piece of a long code block or table is given the fences or the header that its cut took away.
      const page = await readFile(join(clone, "node_modules/fastify", source), "utf8");
      const pieces = [text, text.replace(/^```.*\n|\n```$/g, ""), text.replace(/^\|.*\n\|.*\n/, "")];
      expect(
        pieces.some((piece) => page.includes(piece)),
        text,
      ).toBe(true);
      expect(sources).toContain(`### ${id}\n`);
      expect(sources).toContain(text);
    }
  }
});

/** Recorded with other passages than they are shown now. Their replies still cite passages that exist. */
const SHOWN_OTHER_PASSAGES = /^(lesson\/u1-l3\/r0\/a1\/(?!solve)|research\/r0\/a1\/(outline|area-[35]|support-2))/;

test("the recording answers today's prompts: each other request of the build is the one that was recorded", async () => {
  // A replay finds a reply by its step alone, and journals it under the digest of the request that was really made.
  const { url } = JSON.parse((await learn(["open", "--json"], out)).stdout);
  const token = (await readFile(join(laptop.learnHome, "token"), "utf8")).trim();
  const path = `/v1/courses/${(await openCourse(out)).manifest.id}/recording`;
  const { calls } = await (await fetch(new URL(path, url), { headers: { authorization: `Bearer ${token}` } })).json();

  const digests = (each) =>
    Object.fromEntries(each.map(({ step, requestSha256 }) => [step, SHOWN_OTHER_PASSAGES.test(step) || requestSha256]));
  const recorded = await readRecording(join(root, "apps/cli/demo"));
  expect(digests(calls), "e2e/recordings/README.md says how to record these again").toEqual(digests(recorded));
});

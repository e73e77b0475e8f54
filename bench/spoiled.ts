// Builds the recorded demo with one reply in five spoiled, and then as it is: node bench/spoiled.ts [--seed N] [--json]
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Bill } from "@coursewright/contracts";
import { openCourse, readLessonText } from "@coursewright/course";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { startStandIn } from "@coursewright/testkit/providers";
import { readRecording } from "../apps/cli/src/build/recording.ts";
import { recording } from "../e2e/recordings/recordings.ts";
import { spoilingModel } from "./spoiled/spoiling-model.ts";
import { MARK } from "./spoiled/spoils.ts";

const MOST_RESUMES = 3;
const { values } = parseArgs({ options: { json: { type: "boolean" }, seed: { type: "string", default: "1" } } });
const { args, folder } = recording("demo");
const recorded = await readRecording(folder);

async function build(share: number): Promise<Record<string, number>> {
  const spoiled = new Map<string, string>();
  const provider = await startStandIn("gemini", spoilingModel(recorded, { seed: Number(values.seed), share, spoiled }));
  const laptop = await setUpLaptop(provider.env);
  const out = join(laptop.home, "course");
  try {
    let built = await laptop.learn([...args, "--engine", "gemini", "--cap", "20", "--out", out, "--wait"]);
    // A call whose every try is spoiled fails its lesson, and the user is told to resume.
    let resumes = 0;
    for (; built.code !== 0 && resumes < MOST_RESUMES; resumes++) built = await laptop.learn(["resume", "--wait"]);
    if (built.code !== 0) throw new Error(`The build failed:\n${built.stdout}${built.stderr}`);
    const { manifest, lessons } = await openCourse(out);
    const texts = await Promise.all(lessons.map(readLessonText));
    const files = globSync(["**", "**/.*/**"], { cwd: out, withFileTypes: true }).filter((file) => file.isFile());
    const kinds = Map.groupBy(spoiled.values(), (kind) => kind);
    const figures = {
      usd: Bill.parse(JSON.parse((await laptop.learn(["cost", manifest.id, "--json"])).stdout)).usd,
      calls: provider.calls.length,
      resumes,
      steps: texts.flatMap(({ steps }) => steps).length,
      spoiledFiles: files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(MARK)).length,
      ...Object.fromEntries([...kinds].map(([kind, all]) => [kind, all.length])),
    };
    console.error(`With a share of ${share}: ${JSON.stringify(figures)}`);
    return figures;
  } finally {
    await laptop.close();
    await provider.close();
  }
}

const builds = { spoiled: await build(0.2), sound: await build(0) };
const ok = builds.spoiled.spoiledFiles === 0;
if (values.json) console.log(JSON.stringify({ ok, ...builds }));
else console.table(builds);
process.exitCode = ok ? 0 : 1;

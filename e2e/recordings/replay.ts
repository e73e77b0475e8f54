// Builds a recorded course with no key, audits it, and says how well guessing does in its quizzes.
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { guessingScores } from "@coursewright/checks";
import { openCourse } from "@coursewright/course";
import { RECORDINGS, recording } from "./recordings.ts";

const { values, positionals } = parseArgs({
  options: { engine: { type: "string", default: "replay" } },
  allowPositionals: true,
});
const [name, folder] = positionals;
const recorded = RECORDINGS.find((each) => each === name);
if (!folder || !recorded) {
  console.error(`Usage: npm run replay -- ${RECORDINGS.join("|")} FOLDER [--engine NAME, to record it again]`);
  process.exit(2);
}

function learn(args: string[], input = ""): void {
  const { status } = spawnSync(join(import.meta.dirname, "../../learn"), args, { input, stdio: ["pipe", "inherit", "inherit"] });
  if (status !== 0) process.exit(status ?? 1);
}

const out = resolve(process.env.INIT_CWD ?? ".", folder);
const { args, folder: replies, answers } = recording(recorded);
learn([...args, "--engine", values.engine, "--record", replies, "--out", out, "--wait", "--fresh"], answers);
learn(["audit", out]);

const course = await openCourse(out);
const scores = Object.entries((await guessingScores([course])).scores);
const verified = course.lessons.filter(({ exercise }) => exercise === "verified").length;
console.log(`${verified} of ${course.lessons.length} exercises are verified.`);
const [best = "", score = 0] = scores.sort(([, a], [, b]) => b - a)[0] ?? [];
console.log(`The best blind guess, ${best}, scores ${Math.round(score * 100)}%.`);
process.exitCode = verified === course.lessons.length ? 0 : 1;

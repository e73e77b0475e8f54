import { globSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { Bill, RecordedCall } from "@coursewright/contracts";
import { openCourse } from "@coursewright/course";
import { type Laptop, setUpLaptop } from "@coursewright/testkit/laptop";
import { type StandInCall, startStandIn } from "@coursewright/testkit/providers";
import { readRecording } from "../../apps/cli/src/build/recording.ts";
import { refuseChangedRequests } from "../../e2e/recordings/changed-requests.ts";
import type { Recording } from "../../e2e/recordings/recordings.ts";
import type { Step } from "./critical-path.ts";

export interface TimedBuild {
  seconds: number;
  firstLessonSeconds: number;
  calls: StandInCall[];
  /** The meter's own bill. */
  usd: number;
  milestones: string[];
  /** From each submission to the sandbox until its result. */
  toolRuns: Step[];
  /** The machine's processor time, less that of the services and of this process. */
  toolCpuSeconds: number;
}

const busySeconds = (): number =>
  cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0) / 1000;

function cpuSecondsOf(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

function get(laptop: Laptop, courseId: string, what: string): Promise<Response> {
  const { url, token } = JSON.parse(readFileSync(join(laptop.learnHome, "server.json"), "utf8"));
  return fetch(`${url}/v1/courses/${courseId}/${what}`, { headers: { authorization: `Bearer ${token}` } });
}

async function toolRunsOf(laptop: Laptop, courseId: string): Promise<Step[]> {
  const stream = await get(laptop, courseId, "events");
  const submitted = new Map<string, number>();
  const runs: Step[] = [];
  for (const [, data = ""] of (await stream.text()).matchAll(/^data: (.*)$/gm)) {
    const { id, name, at, lessonId } = JSON.parse(data);
    if (name.endsWith(".submitted")) submitted.set(lessonId, Date.parse(at));
    if (name !== "exercise.ran") continue;
    runs.push({ key: `tools/${lessonId}/${id}`, seconds: (Date.parse(at) - (submitted.get(lessonId) ?? 0)) / 1000 });
  }
  return runs;
}

/** Runs the real command in a new home folder, against a stand-in for Gemini that answers from the recording. */
export async function timedBuild(
  recording: Recording,
  { scale, settings }: { scale: number; settings: Record<string, string> },
): Promise<TimedBuild> {
  const provider = await startStandIn("gemini", {
    answer: ({ step }) =>
      RecordedCall.parse(JSON.parse(readFileSync(join(recording.folder, `${step}.json`), "utf8"))).text,
    delayMs: (_, outputTokens) => (1000 + outputTokens * 10) * scale,
  });
  const laptop = await setUpLaptop({ ...provider.env, ...settings });
  const out = join(laptop.home, "course");
  const [started, busyBefore, ownBefore] = [performance.now(), busySeconds(), cpuSecondsOf(process.pid)];
  const elapsed = (): number => (performance.now() - started) / 1000;
  let firstLessonSeconds: number | undefined;
  const watching = setInterval(() => {
    if (globSync("units/u1-*/u1-l1-*/exercise", { cwd: out }).length > 0) firstLessonSeconds ??= elapsed();
  }, 200);
  try {
    const ran = await laptop.learn([...recording.args, "--engine", "gemini", "--cap", "20", "--out", out, "--wait"], {
      input: recording.answers,
    });
    const seconds = elapsed();
    if (ran.code !== 0) throw new Error(`The build failed:\n${ran.stdout}${ran.stderr}`);
    const others = cpuSecondsOf(await laptop.serverPid()) + cpuSecondsOf(process.pid) - ownBefore;
    const toolCpuSeconds = busySeconds() - busyBefore - others;
    const { manifest, lessons } = await openCourse(out);
    const unsound = lessons.filter(({ exercise }) => exercise !== "verified").map(({ id }) => id);
    if (unsound.length > 0) throw new Error(`These lessons have no verified exercise: ${unsound.join(", ")}.`);
    const toolRuns = await toolRunsOf(laptop, manifest.id);
    const { calls } = (await (await get(laptop, manifest.id, "recording")).json()) as { calls: RecordedCall[] };
    refuseChangedRequests(calls, await readRecording(recording.folder));
    return {
      usd: Bill.parse(await (await get(laptop, manifest.id, "cost")).json()).usd,
      milestones: lessons.flatMap(({ id, project }) => (project ? id : [])),
      seconds,
      firstLessonSeconds: firstLessonSeconds ?? seconds,
      calls: provider.calls,
      toolRuns,
      toolCpuSeconds,
    };
  } finally {
    clearInterval(watching);
    await laptop.close();
    await provider.close();
  }
}

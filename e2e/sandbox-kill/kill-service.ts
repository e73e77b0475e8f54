import { readdirSync, readFileSync } from "node:fs";
import type { IsolationName, Lesson } from "@coursewright/contracts";
import { TALLY } from "@coursewright/testkit";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { marked, newMark, startMarked } from "@coursewright/testkit/sandbox";
import { expect, onTestFinished } from "vitest";

export const PATIENTLY = { timeout: 120_000 };

/** The processes, as the host sees them, whose name holds this text. */
export function named(title: string): string[] {
  return readdirSync("/proc").filter((entry) => {
    try {
      return /^\d+$/.test(entry) && readFileSync(`/proc/${entry}/cmdline`, "utf8").includes(title);
    } catch {
      return false;
    }
  });
}

/**
 * Builds a course whose example starts a detached process and then loops for ever, kills the process that runs the
 * sandbox service, and waits until both have gone. `whileLooping` is called just before the kill.
 */
export async function killServiceMidRun(isolation: IsolationName, whileLooping?: () => Promise<void>): Promise<void> {
  const mark = newMark();
  const title = `loop-${mark}`;
  const code = `${startMarked(mark)}process.title = "${title}";\nfor (;;);`;
  const provider = await startScriptedProvider();
  provider.script = {
    "lesson/.*/steps": (lesson: Lesson) => ({
      ...lesson,
      steps: lesson.steps.map((step) => ({ ...step, example: step.example && { ...step.example, code } })),
    }),
  };
  const laptop = await setUpLaptop({ ...provider.env, LEARN_SANDBOX: isolation, DOCKER_HOST: process.env.DOCKER_HOST });
  onTestFinished(async () => void (await Promise.all([laptop.close(), provider.close()])));
  const running = (): number => marked(mark).length + named(title).length;

  await laptop.learn([TALLY.request, "--docs", "docs", "--yes", "--lessons", "1"]);
  await expect.poll(running, PATIENTLY).toBe(2);
  await whileLooping?.();
  const pid = await laptop.serverPid();
  if (!pid) throw new Error("The services are not running.");
  process.kill(pid, "SIGKILL");
  await expect.poll(running, PATIENTLY).toBe(0);
}

import { LIMITS } from "@coursewright/contracts";
import type { Command } from "commander";
import type { RefreshFlags } from "../manage/refresh.ts";
import type { ResumeFlags } from "../manage/resume.ts";
import { addCommand, runs } from "./add-command.ts";
import { type BuildFlags, type JsonFlag, path, paths, whole, withBudgetFlags, withFollowFlags } from "./flags.ts";

export function addBuilding(program: Command): void {
  const courseCommand = (name: string, description: string): Command =>
    addCommand(program, name, description).argument(
      "[course]",
      "its folder or id (default: the one you are in, or the latest)",
    );

  runs<BuildFlags>(
    addCommand(program, "demo", "build a Fastify course from a recording, with no key")
      .option("--out <dir>", "where the course goes (default: ~/courses/fastify)", path)
      .option("--fresh", "build it again in another folder")
      .option("-y, --yes", "ask nothing")
      .option("--wait", "stay until the build ends, as the demo always does"),
    async (_, flags) => (await import("../build/demo.ts")).demo(flags),
  );
  runs<JsonFlag>(courseCommand("stop", "stop a build from spending"), async (course, flags) =>
    (await import("../manage/stop.ts")).stop(course, flags),
  );
  runs<ResumeFlags>(
    withFollowFlags(withBudgetFlags(courseCommand("resume", "go on with a paused or failed build")))
      .option("--docs <url|path>", "other docs, for a build that had too little to teach from", paths)
      .option("--lessons <n>", "or fewer lessons", whole(1, LIMITS.lessons)),
    async (course, flags) => (await import("../manage/resume.ts")).resume(course, flags),
  );
  runs<JsonFlag>(courseCommand("cost", "show the bill by role, model and lesson"), async (course, flags) =>
    (await import("../manage/cost.ts")).cost(course, flags),
  );
  runs<RefreshFlags>(
    courseCommand("refresh", "read the docs again, and rebuild the lessons whose facts changed")
      .option("--check", "only report; exit with 1 if the course is stale")
      .option("--docs <url|path>", "where the docs are now, if they moved", paths)
      .option("-y, --yes", "go on though much of the evidence is gone")
      .option("--undo", "take back the last refresh that changed a lesson, at no cost"),
    async (course, flags) => (await import("../manage/refresh.ts")).refresh(course, flags),
  );
}

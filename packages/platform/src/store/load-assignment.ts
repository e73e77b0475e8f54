import { type Assignment, assignmentFor } from "@coursewright/contracts";
import { toolchainOf } from "@coursewright/runtimes";
import type { Artifacts } from "./artifacts.ts";

export async function loadAssignment(artifacts: Artifacts, lessonId: string): Promise<Assignment> {
  const { plan, problems, advice } = await artifacts.need("approved-plan");
  return assignmentFor(lessonId, {
    brief: await artifacts.need("brief"),
    plan,
    toolchain: toolchainOf(plan, lessonId),
    advice: [...problems, ...advice],
    research: await artifacts.need("vetted-research"),
    extra: (await artifacts.latest("vetted-research", lessonId))?.value,
  });
}

import { type Finding, lessonsOf, milestonesOf, type Plan } from "@coursewright/contracts";
import { runtimeFor, toolchainOf } from "@coursewright/runtimes";
import { blocking } from "../blocking.ts";

/** Each lesson's runtime takes the course's packages, and can check what the lesson has the learner write. */
export function runtimesFit({ plan }: { plan: Plan }): Finding[] {
  return lessonsOf(plan).flatMap(({ id, title, runtime, teaches }) => {
    const fault = (detail: string): Finding => blocking("plan", "runtime-does-not-fit", id, `"${title}" ${detail}`);
    const used = toolchainOf(plan, id)?.runtime;
    if (runtime && runtime !== used)
      return fault(`names ${runtime}, which does not take the course's kind of package.`);
    if (used !== plan.toolchain?.runtime && milestonesOf(plan).some((each) => each.id === id))
      return fault("is a milestone of the project, so it has the course's runtime.");
    const why = used && runtimeFor(used).cannotCheck?.(teaches);
    return why ? fault(why) : [];
  });
}

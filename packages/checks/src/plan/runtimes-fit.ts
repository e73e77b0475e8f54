import { type Finding, lessonsOf, type Plan, toolchainOf } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";

const TEACHES_TESTING = /terraform test|tftest|mock_provider|expect_failures|override_(resource|data|module)/;

/** Each lesson's runtime takes the course's packages, and can check what the lesson has the learner write. */
export function runtimesFit({ plan }: { plan: Plan }): Finding[] {
  return lessonsOf(plan).flatMap(({ id, title, runtime, teaches }) => {
    const fault = (detail: string): Finding => blocking("plan", "runtime-does-not-fit", id, `"${title}" ${detail}`);
    const used = toolchainOf(plan, id)?.runtime;
    if (runtime && runtime !== used)
      return fault(`names ${runtime}, which does not take the course's kind of package.`);
    return used === "terraform" && teaches.some((concept) => TEACHES_TESTING.test(concept))
      ? fault("has the learner write tests, which the terraform runtime cannot check. Give it the command runtime.")
      : [];
  });
}

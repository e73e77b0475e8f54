import { lessonsOf, type Plan, WHOLE_COURSE } from "@coursewright/contracts";
import { probeFault, type Sandbox } from "@coursewright/isolation";
import { type Handler, type Job, on, Park } from "@coursewright/platform";
import { InstallError, mayShareCourse, runtimeFor, serversOf, toolchainsOf } from "@coursewright/runtimes";
import { pinToolchain, type Wish } from "./pin-toolchain.ts";
import type { SandboxOnDemand } from "./sandbox-on-demand.ts";

const UNCHECKED = "Nothing will check the exercises: the sandbox is off.";
const LIST = new Intl.ListFormat("en-GB");

async function wishOf(job: Job, plan: Plan, runtime: string): Promise<Wish> {
  const brief = await job.artifacts.need("brief");
  const research =
    (await job.artifacts.latest("outline"))?.value.research ?? (await job.artifacts.need("vetted-research"));
  const earlier = (await job.artifacts.versions("plan")).map(({ value }) => value.toolchain);
  const others = lessonsOf(plan).flatMap((lesson) => lesson.runtime ?? []);
  return {
    runtimes: [runtime, ...others.filter((other) => mayShareCourse(runtimeFor(runtime), runtimeFor(other)))],
    ...{ packages: [], tools: [], ...plan.named },
    subject: brief.subject,
    version: brief.version ?? research.version?.version ?? research.docsVersion ?? null,
    pinned: Object.assign({}, ...earlier.map((toolchain) => toolchain?.packages), job.course.options.packages),
  };
}

/** Installs each of the plan's toolchains, and runs a passing and a failing test with it. */
async function probe(job: Job, sandbox: Sandbox, plan: Plan): Promise<Pick<Plan, "checkedBy" | "toolFault">> {
  const [checkers, tools, notes] = [new Set<string>(), new Set<string>(), new Set<string | undefined>()];
  for (const toolchain of toolchainsOf(plan)) {
    const { label, checker } = runtimeFor(toolchain.runtime);
    const fault = await sandbox.session(toolchain, (session) => probeFault(session, toolchain), job.stopping);
    if (fault) throw new InstallError(`The tools for ${label} do not work: ${fault}`, { permanent: true });
    checkers.add(checker);
    for (const { tool, version } of await sandbox.toolVersions(toolchain)) tools.add(`${tool} ${version}`);
    for (const { note } of serversOf(toolchain)) notes.add(note);
  }
  const sentence = `Exercises are checked by ${LIST.format(checkers)}${tools.size > 0 ? `, on ${LIST.format(tools)}` : ""}.`;
  return { checkedBy: [sentence, ...notes].filter(Boolean).join(" ") };
}

/** Proves a plan's tools before it is reviewed, and so before any lesson is paid for. */
export function tryTools(onDemand: SandboxOnDemand): Handler {
  return on("plan.written", async ({ draft }, job) => {
    let plan = await job.current("plan", draft);
    const { toolchain, named } = plan;
    if (!toolchain) return job.publish("plan.tried", { draft });
    try {
      await onDemand(job, async (sandbox, lookups) => {
        plan = { ...plan, ...(await pinToolchain(lookups, await wishOf(job, plan, toolchain.runtime))) };
        plan = { ...plan, ...(sandbox ? await probe(job, sandbox, plan) : { checkedBy: UNCHECKED }) };
      });
    } catch (error) {
      if (!(error instanceof InstallError)) throw error;
      // Where the planner chose nothing but the runtime, another plan would not help.
      const isPlannersFault = error.permanent && [...(named?.tools ?? []), ...(named?.packages ?? [])].length > 0;
      if (!isPlannersFault) throw new Park(`${error.message} Then run learn resume.`);
      plan = { ...plan, toolFault: error.message };
    }
    job.publish("plan.tried", { draft: job.save("plan", WHOLE_COURSE, plan) });
  });
}

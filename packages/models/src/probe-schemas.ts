import { type ProbeResult, ROLES, type Role, UsageError } from "@coursewright/contracts";
import { GiveUp, type Handler, type Job, on, Park } from "@coursewright/platform";
import { z } from "zod";
import { callOnce } from "./call-once.ts";
import { castFor } from "./cast.ts";
import { portableSchema } from "./portable-schema.ts";
import { fenceContext, type Prompt } from "./prompt.ts";
import { readAnswer } from "./read-answer.ts";
import { roleSettings } from "./role-settings.ts";

type Trial = Pick<Prompt<unknown>, "instruction" | "context" | "schema" | "maxOutputTokens">;

function shortest(schema: z.ZodType): Trial {
  return {
    instruction:
      "This is a test of the connection. Reply with the shortest answer that fits the schema and its bounds.",
    context: { subject: "Adding two numbers" },
    schema,
    maxOutputTokens: 2000,
  };
}

/** As long both ways as the writing of a lesson, since a small context, a low limit or a slow model shows only then. */
const REAL_LENGTH: Trial = {
  instruction:
    "This is a test of a long reply. Write a lesson of at least 1,500 words on adding numbers, with worked examples from the material.",
  context: {
    sums: Array.from(
      { length: 300 },
      (_, n) => `When the numbers ${n} and ${n + 7} are added together, in either order, their sum is ${2 * n + 7}.`,
    ).join("\n"),
  },
  schema: z.object({ lesson: z.string().min(5000) }),
  maxOutputTokens: 14_000,
};

/** The handler behind `learn doctor --live`: sends each of a role's reply schemas once, metered like any other call. */
export function probeSchemas(schemasByRole: Partial<Record<Role, Record<string, z.ZodType>>>): Handler {
  return on("probe.requested", async (_, job) => {
    const results: ProbeResult[] = [];
    const cast = castFor(job.course.options, job.env);
    for (const role of ROLES) {
      const trials = Object.entries(schemasByRole[role] ?? {}).map(([name, each]) => [name, shortest(each)] as const);
      // First, while there is still room for its hold.
      if (role === "teacher" && trials.length > 0) trials.unshift(["real-length", REAL_LENGTH]);
      for (const [name, trial] of trials) {
        results.push({ role, schema: name, model: cast[role].model, fault: await faultWith(job, role, name, trial) });
      }
    }
    job.publish("probe.answered", { results });
  });
}

async function faultWith(job: Job, role: Role, name: string, trial: Trial): Promise<string | null> {
  try {
    const call = await callOnce(
      job,
      { role },
      {
        step: `probe/${role}/${name}`,
        instruction: trial.instruction,
        input: fenceContext(trial.context),
        schema: portableSchema(trial.schema),
        ...roleSettings(job, { role, maxOutputTokens: trial.maxOutputTokens }),
      },
    );
    const read = readAnswer(call, trial.schema);
    return "fault" in read ? read.fault : null;
  } catch (error) {
    if (error instanceof Park || error instanceof GiveUp || error instanceof UsageError) return error.message;
    throw error;
  }
}

import { GiveUp, type Job } from "@coursewright/platform";
import { callOnce } from "./call-once.ts";
import { portableSchema } from "./portable-schema.ts";
import { DATA_RULE, fenceContext, type Prompt, sectionText } from "./prompt.ts";
import { readAnswer } from "./read-answer.ts";
import { roleSettings } from "./role-settings.ts";

const TRIES = 4;
const QUOTED_REPLY_CHARS = 40_000;

/** The model was asked as often as it may be, and gave nothing that fits. */
export class NoUsableReply extends GiveUp {}

/**
 * One metered, journaled, typed model call. A reply that does not fit is asked for again with the reason, as a step of
 * its own, so a job that runs again replays the bad replies too and pays for none of them twice.
 */
export async function ask<Answer>(job: Job, prompt: Prompt<Answer>): Promise<Answer> {
  const schema = portableSchema(prompt.schema);
  // When a person retries a dead job, the replies that killed it replay without counting, and it gets fresh tries.
  const spentTries = TRIES * job.revivals;
  const settings = roleSettings(job, prompt);
  let { context } = prompt;
  let { maxOutputTokens } = settings;
  let correction: Record<string, string> = {};

  for (let tries = 0; ; tries++) {
    const call = await callOnce(job, prompt, {
      step: tries === 0 ? prompt.step : `${prompt.step}/again-${tries}`,
      instruction: `${prompt.instruction}\n\n${DATA_RULE}${tries === 0 ? "" : "\nYour last reply could not be used. The material says why: answer again, in full."}`,
      input: fenceContext({ ...context, ...correction }) || "(no material)",
      schema,
      ...settings,
      maxOutputTokens,
    });
    const read = readAnswer(call, prompt.schema);
    if ("answer" in read) return read.answer;

    job.log.warn({ step: call.step, stop: call.stop }, "unusable reply");
    const hadMoreRoom = maxOutputTokens > settings.maxOutputTokens;
    const hopeless = call.stop === "refused" || (call.stop === "length" && hadMoreRoom);
    if (tries + 1 >= spentTries + TRIES || (hopeless && tries >= spentTries)) {
      const last = call.stop === "done" ? "The last was not the JSON that was asked for." : read.fault.split(". ")[0];
      throw new NoUsableReply(
        `${call.model} gave no usable reply to ${prompt.step} in ${tries + 1} ${tries === 0 ? "try" : "tries"}. ${last?.replace(/\.?$/, ".")} Try another model with ${settings.modelSetting}, then run learn resume.`,
      );
    }
    if (call.stop === "length") maxOutputTokens = settings.maxOutputTokens * 2;
    if (call.stop === "context") context = halveLongest(context);
    correction = {
      ...(call.stop === "done" ? { "your last reply": call.text.slice(0, QUOTED_REPLY_CHARS) } : {}),
      "why your last reply could not be used": read.fault,
    };
  }
}

function halveLongest(context: Record<string, unknown>): Record<string, unknown> {
  const sections = Object.entries(context).map(([name, value]) => ({ name, text: sectionText(value ?? "") }));
  const [longest] = sections.toSorted((a, b) => b.text.length - a.text.length);
  return longest
    ? { ...context, [longest.name]: `${longest.text.slice(0, longest.text.length / 2)}\n[cut short]` }
    : context;
}

import { createHash } from "node:crypto";
import { drawQuiz } from "@coursewright/checks";
import { LessonRepair, QuizReply, type RecordedCall } from "@coursewright/contracts";
import type { StandInOptions, StandInRequest } from "@coursewright/testkit/providers";
import { MARK, type Spoil, spoilsOf } from "./spoils.ts";

const NO_REPAIR: LessonRepair = { steps: [], edits: [], questions: [], uses: null, docsBehind: null };
const firstTry = (step: string): string => step.replace(/\/again-\d+$/, "");
const lessonOf = (step: string): string => /^lesson\/([^/]+)/.exec(step)?.[1] ?? "";
const roundOf = (step: string): string => /r\d+\/a\d+/.exec(step)?.[0] ?? "";

/**
 * Answers from a recording, and spoils a seeded share of the replies. A spoiled lesson needs repairs that nobody
 * recorded: its nth repair is the nth recorded one, if any, with the spoils taken out that the findings name. So a spoil
 * that no check finds stays in. `spoiled` gets the kind of each.
 */
export function spoilingModel(
  recorded: RecordedCall[],
  { seed, share, spoiled }: { seed: number; share: number; spoiled: Map<string, string> },
): StandInOptions {
  const inOrder = recorded.toSorted((a, b) => a.step.localeCompare(b.step, "en", { numeric: true }));
  const replies = new Map(inOrder.map(({ step, text }) => [firstTry(step), text]));
  const replyTo = (step: string | undefined): unknown => JSON.parse(replies.get(step ?? "") ?? "null");
  const stepsOf = (lesson: string, purpose: RegExp): string[] =>
    [...replies.keys()].filter((step) => lessonOf(step) === lesson && purpose.test(step));
  const timesAsked = new Map<string, number>();
  const repairsAsked = new Set<string>();
  const unmended = new Map<string, NonNullable<Spoil["mending"]>>();

  function repair(step: string, input: string, recordedStep: string | undefined): LessonRepair {
    const named = [...unmended].filter(
      ([from, { parts }]) =>
        lessonOf(from) === lessonOf(step) && parts.some((part) => input.includes(`"part":"${part}"`)),
    );
    const isStillThere = ({ edits = [] }: Partial<LessonRepair>): boolean =>
      input.includes(MARK) && edits.every(({ find }) => input.includes(find?.trim() ?? ""));
    const undoing = named.map(([, each]) => each.repair).filter(isStillThere);
    const own = LessonRepair.parse(replyTo(recordedStep) ?? NO_REPAIR);
    const all = [...undoing, own];
    return {
      ...own,
      steps: all.flatMap(({ steps = [] }) => steps),
      edits: all.flatMap(({ edits = [] }) => edits),
      questions: all.flatMap(({ questions = [] }) => questions),
    };
  }

  function soundReply({ step: asked, input, schema }: StandInRequest): unknown {
    const step = firstTry(asked);
    const [lesson, purpose = ""] = [lessonOf(step), step.split("/").at(-1)];
    if (!lesson || !/^(mend|solver|shortcutter|verdict)$/.test(purpose)) return replyTo(step);
    if (purpose === "mend") repairsAsked.add(step);
    const mends = stepsOf(lesson, /\/mend$/);
    const repairs = [...repairsAsked].filter((each) => lessonOf(each) === lesson).length;
    if (purpose === "mend") return repair(step, input, mends[repairs - 1]);

    const round = roundOf(mends.slice(0, repairs).at(-1) ?? "r0/a1");
    const latest = stepsOf(lesson, new RegExp(`/${purpose}$`)).findLast((each) => roundOf(each) <= round);
    if (purpose !== "verdict") return replyTo(latest);
    const { findings = [] } = (replyTo(`lesson/${lesson}/${round}/verdict`) ?? {}) as { findings?: { part: string }[] };
    return { findings: findings.filter(({ part }) => JSON.stringify(schema).includes(`"${part}"`)) };
  }

  function spoilOf(request: StandInRequest): Spoil | undefined {
    const { step } = request;
    const dice = createHash("sha256")
      .update(`${seed} ${step}${"+".repeat((timesAsked.get(step) ?? 1) - 1)}`)
      .digest();
    if (dice.readUInt16BE() / 2 ** 16 >= share) return undefined;
    const reply = soundReply(request);
    const quiz = drawQuiz(stepsOf(lessonOf(step), /\/quiz-\d+$/).map((each) => QuizReply.parse(replyTo(each))));
    const inContent = reply ? spoilsOf(firstTry(step), reply, quiz) : [];
    const inForm = [
      { kind: "a missing field", reply: Object.fromEntries(Object.entries(reply ?? {}).slice(1)) },
      { kind: "a cut-off", reply },
    ];
    // Most replies can be spoiled only in form, so the others mostly are in content.
    const spoils = inContent.length > 0 && dice.readUInt8(2) % 4 > 0 ? inContent : inForm;
    return spoils[dice.readUInt8(3) % spoils.length];
  }

  return {
    fault(request) {
      timesAsked.set(request.step, (timesAsked.get(request.step) ?? 0) + 1);
      return spoilOf(request)?.kind === "a cut-off" ? "cut-off" : undefined;
    },
    answer(request) {
      const spoil = spoilOf(request);
      if (!spoil) return soundReply(request) ?? {};
      spoiled.set(request.step, spoil.kind);
      if (spoil.mending) unmended.set(request.step, spoil.mending);
      return spoil.reply;
    },
  };
}

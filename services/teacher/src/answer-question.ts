import { type TutorAnswer, tutorStep, UsageError } from "@coursewright/contracts";
import { ask } from "@coursewright/models";
import { GiveUp, type Job, on, Park } from "@coursewright/platform";
import { indexPassages } from "@coursewright/sources";
import { checkAnswer, type Material } from "./check-answer.ts";
import { type TutorReply, tutorPrompt } from "./prompts/tutor.ts";

const PASSAGES_SHOWN = 8;
const PASSAGES_INSTEAD = 3;

export const answerQuestion = on("tutor.asked", async ({ lessonId, id, asked }, job) => {
  const lesson = await job.artifacts.need("approved-lesson", lessonId);
  const research = [...(await job.artifacts.latestByKey("vetted-research")).values()];
  const index = indexPassages([{ source: "", title: "", passages: research.flatMap(({ passages }) => passages) }]);
  const best = index.search(asked.question, PASSAGES_SHOWN);
  const related = index.search(
    [(lesson.exercise ?? lesson.selfCheck)?.task, ...(asked.attempt?.failures ?? [])].join(" "),
    PASSAGES_SHOWN / 2,
  );
  const passages = [...new Set([...best, ...related])];

  const reply = await replyTo(job, tutorStep(lessonId, id), { asked, lesson, passages });
  const answer: TutorAnswer =
    typeof reply === "string"
      ? { status: "unanswered", reason: reply, passages: best.slice(0, PASSAGES_INSTEAD) }
      : checkAnswer(reply, { asked, lesson, passages });
  job.save("tutor-answer", id, answer);
  job.publish("tutor.answered", { id });
});

/** A string says why no model can answer. */
async function replyTo(job: Job, step: string, { asked, lesson, passages }: Material): Promise<TutorReply | string> {
  if (job.course.options.engine === "replay")
    return "This course was replayed from a recording, so it has no model to ask.";
  try {
    return await ask(job, tutorPrompt(step, asked, lesson, passages));
  } catch (error) {
    if (error instanceof Park || error instanceof GiveUp || error instanceof UsageError) return error.message;
    throw error;
  }
}

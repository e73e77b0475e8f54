import { type TutorAnswer, textsOf, tutorStep, UsageError } from "@coursewright/contracts";
import { ask } from "@coursewright/models";
import { artifactsOf, GiveUp, type Job, loadAssignment, on, Park } from "@coursewright/platform";
import { indexPassages } from "@coursewright/sources";
import { checkAnswer, type Material } from "./check-answer.ts";
import { type TutorReply, tutorPrompt } from "./prompts/tutor.ts";

const PASSAGES_SHOWN = 8;
const PASSAGES_INSTEAD = 3;

export const answerQuestion = on("tutor.asked", async ({ lessonId, id, asked, from, review = false }, job) => {
  const artifacts = from ? artifactsOf(job.db, from) : job.artifacts;
  const lesson = await artifacts.need("approved-lesson", lessonId);
  const research = [...(await artifacts.latestByKey("vetted-research")).values()];
  const index = indexPassages([{ source: "", title: "", passages: research.flatMap(({ passages }) => passages) }]);
  const { planned, passages: own } = await loadAssignment(artifacts, lessonId);
  const about = [asked.question, planned.title, ...planned.teaches, ...(asked.attempt?.failures ?? [])].join(" ");
  // A question such as "too hard" names nothing, so the lesson's own passages are searched too.
  const related = indexPassages([{ source: "", title: "", passages: own }]).search(
    `${about} ${textsOf(lesson).join(" ")}`,
    PASSAGES_SHOWN / (review ? 1 : 2),
  );
  const found = [
    ...index.search(
      review
        ? (asked.attempt?.files ?? [])
            .map(({ content }) => content)
            .join(" ")
            .slice(0, 4000)
        : asked.question,
      PASSAGES_SHOWN,
    ),
    ...related,
    ...index.search(about, 2),
  ];
  const passages = [...new Map(found.map((passage) => [passage.id, passage])).values()];

  const reply = await replyTo(job, tutorStep(lessonId, id), { asked, lesson, passages }, review);
  const answer: TutorAnswer =
    typeof reply === "string"
      ? { status: "unanswered", reason: reply, passages: passages.slice(0, PASSAGES_INSTEAD) }
      : checkAnswer(reply, { asked, lesson, passages });
  job.save("tutor-answer", id, answer);
  job.publish("tutor.answered", { id });
});

/** A string says why no model can answer. */
async function replyTo(
  job: Job,
  step: string,
  { asked, lesson, passages }: Material,
  review: boolean,
): Promise<TutorReply | string> {
  if (job.course.options.engine === "replay")
    return "This course was replayed from a recording, so it has no model to ask.";
  try {
    return await ask(job, tutorPrompt(step, asked, lesson, passages, review));
  } catch (error) {
    if (error instanceof Park || error instanceof GiveUp || error instanceof UsageError) return error.message;
    throw error;
  }
}

import {
  type Answers,
  type InterviewReply,
  lessonsFor,
  oneLine,
  stepsFor,
  WHOLE_COURSE,
} from "@coursewright/contracts";
import { ask } from "@coursewright/models";
import { type Job, on } from "@coursewright/platform";
import { answersPrompt, interviewPrompt } from "./prompts/interview.ts";

export const takeRequest = on("course.requested", async (_, job) => {
  if (job.course.options.docs.length > 0) job.publish("docs.named", {});
  else await interview(job);
});

export const takeDocs = on("docs.sufficient", (_, job) => interview(job));

async function interview(job: Job): Promise<void> {
  const { request, skipQuestions, lessons } = job.course.options;
  const reply = await ask(job, interviewPrompt(request, { mayAsk: !skipQuestions }));
  // `--lessons` settles what the question about time is for.
  const questions = [...new Map(reply.questions.map((question) => [question.id, question])).values()].filter(
    ({ id }) => !skipQuestions && !(id === "time" && lessons !== undefined),
  );
  const saved = job.save("interview", WHOLE_COURSE, { ...reply, questions });
  if (questions.length > 0) job.publish("questions.asked", { interview: saved });
  else writeBrief(job, reply, {});
}

export const hearAnswers = on("questions.answered", async ({ answers }, job) => {
  const first = await job.artifacts.need("interview");
  const exchanges = first.questions.flatMap(({ id, text }) =>
    answers[id] ? { question: text, answer: answers[id] } : [],
  );
  const heard = exchanges.length === 0 ? first : await ask(job, answersPrompt(job.course.options.request, exchanges));
  writeBrief(job, heard, answers);
});

/** Where the learner answered, later stages get their own words and not a model's summary of them. */
function writeBrief(job: Job, heard: InterviewReply, answers: Answers): void {
  const { request, lessons, docsVersion } = job.course.options;
  const count = lessons ?? lessonsFor(heard.minutes);
  const brief = job.save("brief", WHOLE_COURSE, {
    request,
    subject: oneLine(heard.subject),
    startingPoint: answers.startingPoint || heard.startingPoint,
    goal: answers.goal || heard.goal,
    team: answers.team || heard.team,
    version: docsVersion ?? namedVersion(heard.version, [request, ...Object.values(answers)]),
    certification: heard.certification,
    lessons: count,
    steps: stepsFor(heard, count),
  });
  job.publish("brief.ready", { brief });
}

/** A model may supply a version from memory, so it counts only if the learner wrote it. */
function namedVersion(version: string | null, said: string[]): string | null {
  const number = /\d+(\.\d+)*/.exec(version ?? "")?.[0];
  const written: string[] = said.join(" ").match(/\d+(\.\d+)*/g) ?? [];
  return number !== undefined && written.includes(number) ? number : null;
}

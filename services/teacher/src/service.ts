import { LessonRepair, QuizReply, Teaching } from "@coursewright/contracts";
import { probeSchemas } from "@coursewright/models";
import type { Service } from "@coursewright/platform";
import { answerQuestion } from "./answer-question.ts";
import { TutorReply } from "./prompts/tutor.ts";
import { repairLesson } from "./repair-lesson.ts";
import { writeLesson } from "./write-lesson.ts";

const probe = probeSchemas({
  teacher: { lesson: Teaching, quiz: QuizReply, repair: LessonRepair, tutor: TutorReply },
});

export function teacherService(): Service {
  return { name: "teacher", slots: 12, handlers: [writeLesson, repairLesson, answerQuestion, probe] };
}

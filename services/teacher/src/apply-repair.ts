import { type Lesson, type LessonRepair, type SourceFile, STEPS, Step } from "@coursewright/contracts";

function edited(files: SourceFile[], { path, find, replace }: LessonRepair["edits"][number]): SourceFile[] | string {
  const before = files.find((file) => file.path === path);
  const pieces = find === null ? ["", ""] : (before?.content.split(find) ?? []);
  if (pieces.length !== 2)
    return `What an edit to ${path} is to find stands there ${Math.max(0, pieces.length - 1)} times, not once`;
  const after = { path, content: pieces.join(replace) };
  const all = before ? files.map((file) => (file === before ? after : file)) : [...files, after];
  return all.filter((file) => file !== after || after.content !== "");
}

/** `faults` say which of its changes cannot be made. */
export function applyRepair(
  lesson: Lesson,
  repair: LessonRepair,
  isTestFile: (path: string) => boolean,
): { lesson: Lesson; faults: string[] } {
  const [steps, quiz, faults] = [[...lesson.steps], [...lesson.quiz], [] as string[]];
  for (const { number, diagram, ...fields } of repair.steps.toSorted((a, b) => a.number - b.number)) {
    const changes = Object.fromEntries(Object.entries(fields).filter(([, field]) => field !== null));
    const before = steps[number - 1] ?? { minutes: STEPS.minutes, diagram: null, example: null };
    const step = Step.safeParse({ ...before, ...changes, ...(diagram !== null && { diagram: diagram || null }) }).data;
    if (step && number <= steps.length + 1) steps[number - 1] = step;
    else faults.push(`There is no step ${number}, and a new one needs the next number and every field`);
  }
  for (const { number, question } of repair.questions.toSorted((a, b) => a.number - b.number)) {
    quiz[Math.min(number - 1, quiz.length)] = question;
  }
  let all = [...lesson.files, ...lesson.tests];
  for (const edit of repair.edits) {
    const next = edited(all, edit);
    if (typeof next === "string") faults.push(next);
    else all = next;
  }
  const [files, tests] = [all.filter(({ path }) => !isTestFile(path)), all.filter(({ path }) => isTestFile(path))];
  const { uses, docsBehind } = repair;
  return {
    lesson: {
      ...lesson,
      steps,
      quiz,
      files,
      tests,
      uses: uses ?? lesson.uses,
      docsBehind: docsBehind ?? lesson.docsBehind,
    },
    faults,
  };
}

import {
  areOfOneSet,
  type Lesson,
  type LessonRepair,
  optionsOf,
  type Question,
  type SourceFile,
  STEPS,
  Step,
} from "@coursewright/contracts";

/** An answer that is reworded changes in all its set, so that no question comes to have options of its own. */
function reasked(quiz: Question[], { number, question }: LessonRepair["questions"][number]): Question[] | string {
  const before = quiz[number - 1];
  if (!before) return `There is no question ${number}`;
  if (!before.program !== !question.program || before.right.length !== new Set(question.right).size)
    return `Question ${number} must stay of its kind, with as many answers as it had`;
  const options = optionsOf(before);
  const [gone, come] = [
    before.right.filter((each) => !question.right.includes(each)),
    question.right.filter((each) => !options.includes(each)),
  ];
  const reworded = (some: string[]): string[] => some.map((each) => come[gone.indexOf(each)] ?? each);
  return quiz.map((each) => {
    if (each === before)
      return { ...each, ...question, wrong: reworded(options).filter((option) => !question.right.includes(option)) };
    return areOfOneSet(options, optionsOf(each))
      ? { ...each, right: reworded(each.right), wrong: reworded(each.wrong) }
      : each;
  });
}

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
  const [steps, faults] = [[...lesson.steps], [] as string[]];
  for (const { number, diagram, ...fields } of repair.steps.toSorted((a, b) => a.number - b.number)) {
    const changes = Object.fromEntries(Object.entries(fields).filter(([, field]) => field !== null));
    const before = steps[number - 1] ?? { minutes: STEPS.minutes, diagram: null, example: null };
    const step = Step.safeParse({ ...before, ...changes, ...(diagram !== null && { diagram: diagram || null }) }).data;
    if (step && number <= steps.length + 1) steps[number - 1] = step;
    else faults.push(`There is no step ${number}, and a new one needs the next number and every field`);
  }
  let { quiz } = lesson;
  for (const change of repair.questions) {
    const next = reasked(quiz, change);
    if (typeof next === "string") faults.push(next);
    else quiz = next;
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

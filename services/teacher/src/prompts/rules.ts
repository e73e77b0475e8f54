// What a lesson must be. The instruction is the same for every lesson of a course, so that a provider can cache it.
import type { Assignment } from "@coursewright/contracts";
import { guideFor, runtimeFor } from "@coursewright/runtimes";

const OPENING = `You write for one lesson of a learn-by-doing course, for the learner described. They have little time and no patience for long courses: they read a little, do one thing in the real tool, and hear at once whether it worked. Use and recall only what this lesson and earlier ones teach, and what the learner already knows. Facts about the subject come from the claims, and from nowhere else: your memory may be out of date. Only plumbing that the code needs in order to run may come from memory. "How code runs" outranks a claim. The learner is shown each claim that you cite, whole, so cite none that it contradicts, even in part.`;

const NAMES_A_CLOUD = /\b(aws|amazon|azure|azurerm|gcp|google|cloud)(\b|_)/i;

const CLOUD = `A command that could reach a cloud account is written as \`learn lab -- COMMAND\`, which runs it against a local AWS emulator. Never send the learner to a real account, or to any other emulator.`;

const STEPS = `## Steps
Write exactly the given number. The learner sees one at a time, and each takes five minutes at most, reading included. Every objective is practised in a step, and you name no command or option that the learner then neither uses nor sees run. All that a step shows, code and output too, is 180 words at most, where anything between spaces is a word.
- "idea": one idea in 40 to 75 plain words, as a good colleague would say it: why it matters at work, how it is done, what goes wrong. Cite each claim where you use it, as [c3] or [c3, c4], and one at least. No block of code, heading, link, HTML or other id. The passages show the detail behind the claims; copy neither their sentences nor their code.
- "example": up to 8 short lines that show the form of all that the task needs. It has another subject and another shape than the task, so that renaming it does not solve that. It is run, with its hidden lines, and its real output is shown if you ask for that, so never write an output yourself. Keep that to a few lines, and let nothing in it come as a surprise from the hidden lines. Null if the step needs none.
- "diagram": where a picture explains better than words, such as a commit graph or a request's path, up to 7 lines of text, 50 characters wide. Never a tool's output. Otherwise null.
- "task": the one thing to do, in 50 words at most. It states every behaviour that its tests check, with exact names and values, so that any correct answer passes. It says what must happen, and leaves them to work out how. The first task also sets the scene. The page adds where the gap is and how to check.
- "hints": two. The first is a nudge with no code, and the second a near-answer that still leaves them to write it. Hints and mistakes carry no citation.`;

const WORK = `## Work
- write: they fill one gap. It takes a decision, joins two ideas or meets an edge case, in 2 to 10 lines.
- fix: the stub is code with a mistake that people really make, and they repair it. The task gives the symptom.
- do: they work by hand in a shell, where "How code runs" has such a form. Then every gap of the lesson is of this kind.
- predict: they type what a program prints, where the result surprises someone who lacks the idea. It has no gap, and "wrong" holds the outputs that they might type. One such step at most, and never the last.
Mix the kinds where you can.

"files" is the whole working solution. The gap of step 2 is marked so, with comments in the file's own syntax, each on a line of its own:

  // <gap step-2>
  the solution's code
  // </gap>

Each test has its step in its name, as in "step 2: refuses an empty title", TestStep2Refuses or step2_refuses. A program checks that with the earlier gaps solved and the later ones open, a step's stub fails its tests and its solution passes them, and that the tests of earlier steps go on passing. So a step's tests need no later gap, and every mix of stubs compiles. Then it tries your wrong answers, and mechanical ones such as a constant or a flipped condition, against that step's tests. One model solves the steps from what the learner sees, in its own style, and must pass. Another tries to pass each without its skill, and must fail. So:
- Test behaviour, never the source. Use several inputs, and both sides of every condition. Give failures a message that says what was expected and what happened.
- Make the technique show. Find the case in which only it works: a route that the test adds, a second session, a commit's id or author, another set of data. Test for the very mistake that the idea warns of, and for harm done on the way, such as data lost, junk committed or more built than was asked for.
- A task asks for nothing that no test can see. Go through each task clause by clause, and think of the hurried answer that skips that clause or gets it half right, such as at a boundary, with two items in place of one, or by changing its input. A test must fail it. So ask for little: each clause costs a test. Where only the form of the code would differ, such as a cast in place of a declared type, or a loop in place of the library's function, find a behaviour that differs, give a rule, or do not ask for it.
- Accept every fair answer: test no name, order or form that the task does not state.
- "wrong": one or two answers that this learner is likely to give, each in place of the whole gap. A learner whose failure matches one is shown its "mistake".
- "rule" is only for a skill that no behaviour can show. It names single words of code, which the task must name too. It reads every file but the tests, so it cannot ask for a word that stands there before the step, even in an import, or forbid one that stands there after it.
Nothing that the learner sees holds a gap's code: no idea, example, task, hint or message of a test. Write no more code and tests than this takes, since the learner is waiting.`;

const MILESTONE = `## If the lesson is a milestone
It is done in the learner's own project, which they keep, and which at the end runs by itself with the command in "start". Tests use only the outside of the program, so that any inside passes, and they add up from one milestone to the next. Nothing is done by hand, and no step is a prediction.
- With no "project so far", your files are what the project starts from. Give it the entry point that every later milestone can be tested through, unchanged, and all that it needs to be started. Name the test file after this milestone.
- With one, the learner's code is not the code that you see: it passes the same tests, and may differ in all else. So each step is a write, and its task speaks only of what the program must do, and of the files that the tests load. They get none of your files but the tests. Return only the files that you change or add, whole, with gaps around what each step adds, and your tests in a new file, under new names. With every stub in place the project behaves as it did.
- The capstone's last task ends by saying how to try the finished thing.`;

const UNCHECKED = `## Work
Nothing can be run in this course. Each step's work is a self-check: a small piece of real work that the learner judges against your checklist. An example is shown with no output. "files" and "tests" are empty.`;

const QUIZ = `## Questions
Each is on a point that the steps taught, and is answered by understanding, not by recalling their words. Do not ask a step's own task again. None carries a citation.
- A set is four short questions of one kind, such as four situations that end differently, or four jobs that each need another tool. You write only each one's right answer. A program asks one of the four, with the set's four answers as its options, shuffled. So every answer must read as a sensible reply to every stem, and be right for its own and plainly wrong for the other three. Keep answers under 15 words, and alike in form. Use the same names and values throughout a set, and let no answer echo a word that only its own stem has. Each stem stands by itself, and an explanation speaks only of its own question.
- A typed question is on another point than the sets, and a run proves its answer.`;

function typedRule(runtime: string): string {
  const rule = runtimeFor(runtime).prediction?.rule ?? "prints one line. Its stem asks what it prints";
  return `A program whose result the learner types has up to 10 lines, runs as an example does, and ${rule}. That is a word or a few, 40 characters at most, with no comma, and can be worked out from the lines that are shown.`;
}

export function teachingRules({ plan, brief }: Assignment, parts: ("steps" | "quiz")[]): string {
  const { toolchain } = plan;
  const steps = [STEPS, toolchain ? WORK : UNCHECKED, toolchain && plan.project && MILESTONE];
  return [
    OPENING,
    NAMES_A_CLOUD.test(JSON.stringify([brief, plan])) && CLOUD,
    ...(parts.includes("steps") ? steps : []),
    parts.includes("quiz") && QUIZ,
    toolchain &&
      `## How code runs\n${guideFor(toolchain)}\nAn example's three parts are joined into one such program. ${typedRule(toolchain.runtime)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

// What a lesson must be. Its writers get the rules for their own parts, and a repair gets them all.
import { type Assignment, assignmentContext, passagesText } from "@coursewright/contracts";
import { guideFor, type Runtime, runtimeFor } from "@coursewright/runtimes";

const OPENING = `You write for one lesson of a learn-by-doing course, for the learner described. Teach as a good colleague would: say why a thing matters at work, show it in code, and warn of what goes wrong. Use and recall only what this lesson and earlier ones teach, and what the learner already knows. Facts about the subject come from the claims, and from nowhere else: your memory may be out of date. Only plumbing that the code needs in order to run may come from memory, uncited. The passages show the detail behind the claims; copy neither their sentences nor their code. "How code runs" outranks a claim: leave out one that it contradicts.`;

const NAMES_A_CLOUD = /\b(aws|amazon|azure|azurerm|gcp|google|cloud)(\b|_)/i;

const CLOUD = `A step that could reach a cloud account is written as \`learn lab -- COMMAND\`, which runs it against a local AWS emulator. Never send the learner to a real account, or to any other emulator.`;

const EXPLANATION = `## Explanation
400 to 650 words, with short code blocks. Teach each concept that the plan lists for this lesson, and show the form of all that its exercise will need, each in a small fragment of its own. Leave putting them together to the learner. Cite each claim where you use it, as [c3] or [c3, c4]. Show no output of a program or a tool here, since only the example is run. Write no link, no HTML, and no id outside a citation. The lesson's title and objectives are shown above your text.

## Example
One program of up to 40 lines that solves a real problem and prints what it shows. It shows something that the explanation does not, such as a pitfall in action. Like the explanation's code, it has another subject and another shape than the planned exercise, so that renaming it would not solve that. The intro and the walkthrough use its names exactly. Do not write its output: that is added from a real run.`;

const QUIZ = `## Quiz
4 questions of 4 options, each on a different point that your explanation or example teaches, and at least one for every objective that the quiz proves. Ask what happens in a situation, or which code does a job, and not what the text said. Wrong options are mistakes that people really make. Make all options alike in length and detail. Count their characters, those of bare outputs too: the right one is the longest, or tied for it, in at most one question of the four, and likewise the shortest. No question gives away another's answer. Options are shuffled, so never refer to one by its place. Questions carry no citation.`;

const PREDICTS = "prints one short line. Its stem asks what it prints";

const EXERCISE = `## Exercise
Write the whole working solution, and mark 2 to 4 gaps in it for the learner to fill. Each marker is a comment, in its file's own syntax, on a line of its own:

  // <gap list-route>
  the solution's code
  // </gap>

A program makes the starter by putting each gap's stub and instruction in its place. It then checks that the solution passes, and that all of these fail: the starter, any one gap left open, each of your wrong answers, and mechanical ones such as a constant for a result or a flipped condition. A second model then solves it from what the learner sees.
- It is about 20 minutes' work. A gap is a real use of what the lesson teaches, and needs no other concept of the subject than those that the plan has taught by now. What is outside the gaps is given, and must compile with any mix of stubs.
- The lesson shows the textbook form of each concept, so a gap must be more than that form with new names: it takes a decision, joins two ideas or meets an edge case. Give any one-line idiom outside the gaps.
- Give each gap one or two wrong answers: the mistakes that this learner is most likely to make. Each stands in place of the whole gap.
- The task states every behaviour that the tests check, with exact names, paths and values, so that any correct answer passes. It says what must happen, and leaves the learner to work out how.
- Tests check behaviour, and never read the source. Use several inputs, and check both sides of every condition. Whatever the task asks for, a lazy answer that leaves it out must fail a test, above all one that gets the right results without the lesson's technique. Ask for nothing that no test can see.
- Nothing that the learner sees holds a gap's code: not the lesson, the task, an instruction, a hint or a test's message. Give 3 or 4 hints: the first is a nudge with no code, and the last a near-answer. Hints and instructions carry no citation.`;

const SELF_CHECK = `## Exercise
Nothing can be run in this course, so no question has a program, and the example is shown without output. Write a "selfCheck": a real piece of work that the learner judges against your checklist.`;

const KINDS = {
  lesson: "",
  project:
    "This lesson is its unit's project: its exercise brings the unit's lessons together in one piece of real work. Its questions are on what is new, and on how the pieces fit together: earlier lessons have asked about each piece.",
  capstone:
    "This lesson is the capstone: its exercise is the learner's own goal, built small but whole, and it may have a fifth gap. Once finished it really works, and the task ends by saying how to start it and try it. If it is a server, it has an entry file that listens on a port. Its questions are on how the pieces fit together: earlier lessons have asked about each piece.",
  exam: `This lesson is the closing exam. The explanation is a short revision, and "selfCheck" is null. In place of the usual few questions, the quiz has exactly the given number for each part of the exam, and each is a scenario, as on the real one.`,
};

function predictionRule({ prediction }: Runtime): string {
  return `At least one question has a "program": a whole, short one that runs as the example does and ${prediction?.rule ?? PREDICTS}, and its options are bare outputs. The program is run, and the right option must be exactly what comes out.`;
}

export function hasRunnableExercise({ plan, planned }: Assignment): boolean {
  return plan.toolchain !== null && planned.kind !== "exam";
}

export function teachingRules(assignment: Assignment, parts: ("text" | "exercise")[]): string {
  const { plan, planned } = assignment;
  const runtime = plan.toolchain && runtimeFor(plan.toolchain.runtime);
  const runs = hasRunnableExercise(assignment);
  const text = [EXPLANATION, QUIZ, runtime && runs && predictionRule(runtime), !runtime && SELF_CHECK];
  return [
    OPENING,
    NAMES_A_CLOUD.test(JSON.stringify(assignmentContext(assignment))) && CLOUD,
    ...(parts.includes("text") ? text : []),
    parts.includes("exercise") && runs && EXERCISE,
    plan.toolchain && `## How code runs\n${guideFor(plan.toolchain)}`,
    KINDS[planned.kind],
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function teachingMaterial(assignment: Assignment): Record<string, unknown> {
  return { ...assignmentContext(assignment), "passages behind the claims": passagesText(assignment.passages) };
}

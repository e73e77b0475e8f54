import type { Command } from "commander";

/** By command: what its flags do not say, then examples. */
const HELP: Record<string, [about: string, ...examples: string[]] | undefined> = {
  next: ["Shows one step, from any folder inside the course. Each lesson's README has all of them.", "next", "next 3"],
  today: [
    "What is due comes first, then the next steps. It also shows which objectives are shaky.",
    "today",
    "today --minutes 25",
  ],
  skip: [
    "Pass its hardest step with no hint, and then its quiz. Run it again after the step.",
    "skip 2",
    "skip 2 --yes",
  ],
  exam: [
    "Its parts are weighted as the real exam's are, where the course has an exam guide. A question gets 90 seconds.",
    "exam",
    "exam --questions 40",
  ],
  practice: [
    "A model writes three steps from your own failed tries, and they pass the same checks as a lesson. It says the likely cost first.",
    "practice",
    "practice 2 --harder",
  ],
  add: [
    "It is researched in the course's docs, and put where it belongs. It says the likely cost first.",
    'add "Joins"',
  ],
  feedback: [
    "One model call, which looks for what the tests miss. It says the likely cost first.",
    "feedback",
    "feedback 2",
  ],
  export: [
    "Importing it again updates the cards, and keeps their schedule.",
    "export anki",
    "export anki --out ~/cards.txt",
  ],
  mcp: [
    "An MCP server on standard input and output. It spends no money, and gives no solution before a try.",
    "mcp",
    "mcp ~/courses/fastify",
  ],
  check: [
    "Runs the original tests on your files, in the sandbox, and reports on your step. Exits with 1 until that passes, or with a lesson named, until all its steps do. While watching, h gives a hint, r reruns, l shows the lesson and q quits.",
    "check",
    "check --watch",
    "check 2 --verbose",
  ],
  shell: [
    "It has the lesson's tools and servers, nano and tmux, and no network. It starts on what the exercise prepared, or in your exercise's folder. What you do there lasts until learn reset. In it, learn takes check, hint, next and status.",
    "shell",
    "shell 2",
  ],
  hint: ["Each hint gives away more than the last. Those that you have seen are shown again.", "hint", "hint 2"],
  solution: ["Wants a check first, or your word that you mean to skip it.", "solution", "solution 2 --yes"],
  quiz: [
    "Two answers in three pass, and the options move after each try. A lesson is done when its exercise and its quiz are.",
    "quiz",
    "quiz 2 --answers a,c,b",
  ],
  review: [
    "Brings quiz questions back with their options in a new order: a missed one the next day, a known one after ever longer. Each answer counts at once, so you can stop anywhere.",
    "review",
  ],
  reset: [
    "Your files move to .learn/kept/ in the course. The exercise is to do again, and a passed quiz stays passed.",
    "reset",
    "reset 2",
  ],
  restore: [
    "A version is kept at each check, at a reset, and before anything replaces your files, this command included.",
    "restore",
    "restore 2 --to 1",
  ],
  status: [
    "Lists each lesson with its exercise and quiz, and counts the questions due for review.",
    "status",
    "status --json",
    "status --team",
  ],
  ask: [
    "The tutor answers from the course's sources, sees your files and your last check, and never gives the solution. A question is one model call, within the course's cap, or your own budget if the course is shared with you. With no model, the best passages are shown.",
    'ask "Why does my second test fail?"',
    'ask --lesson 1 "What is a plugin?"',
  ],
  report: [
    "The lesson goes back through review with your words, within the course's cap. Its repair is written into the folder, and your files and progress stay as they are.",
    'report "The example uses an option that it never explains"',
  ],
  open: [
    "Starts the background server if need be. The link holds your token, so keep it to yourself. The browser works in the course's folder, so both show the same files and progress.",
    "open",
    "open ~/courses/fastify",
  ],
  demo: [
    "Only the model's replies are recorded. The services, the checks and the exercises run here.",
    "demo",
    "demo --out ./try",
  ],
  stop: ["Calls under way finish, and their replies are kept. learn resume goes on.", "stop", "stop ~/courses/fastify"],
  resume: ["Also shows a build that is still running. Nothing is paid for twice.", "resume", "resume --cap 10"],
  batch: [
    "Columns are request, docs, lessons, docs_version, cap, engine and model, and a flag fills in what a row leaves blank. It shows the worst-case cost and asks first. Run again, it skips what is done and pays for nothing twice.",
    "batch topics.csv --dry-run",
    "batch topics.txt --docs ./docs --lessons 3 --cap 2",
  ],
  delete: [
    "It asks first. The lessons, the bill, the docs that were uploaded for it alone and everyone's progress on the server go.",
    "delete 3f2a9c1e",
  ],
  cost: ["Counts the tutor's answers and repairs too.", "cost", "cost --json"],
  refresh: [
    "Your progress and the exercises that you have edited stay as they are.",
    "refresh --check",
    "refresh --docs ./docs",
    "refresh --undo",
  ],
  backup: [
    "Stops the background process first. A restore deletes nothing: the present folders are set aside.",
    "backup",
    "backup --restore",
  ],
  share: [
    "Each of them needs a token on the same server. They can take the course but not change it, and pay for their own questions to the tutor.",
    "share ada bob",
    "share --remove bob",
  ],
  pull: [
    "For a course that is shared with you, or your own from another machine. Your progress and the exercises that you have edited stay as they are.",
    "pull 3f2a9c1e",
    "pull",
  ],
  token: [
    "A budget is all that a person may ever spend, across their courses. A name keeps its courses when its token is renewed.",
    "token create ada --budget 20",
    "token budget ada 50",
    "token revoke ada",
  ],
  serve: ["Serves the API and the browser app, and takes over from the background process.", "serve", "serve --port 0"],
  doctor: ["Calls no model unless you add --live.", "doctor", "doctor --engine bedrock --live"],
  read: ["Shows whether a page can be taught from, before anything is spent.", "read ./docs/routes.md"],
  "dead-letters": [
    "Needs the operator's token. Retrying a job resumes its course, within the course's cap.",
    "dead-letters",
    "dead-letters retry 12",
    "dead-letters discard --all",
  ],
  relay: [
    "For a build with --engine relay, whose model calls wait for someone to answer them.",
    "relay next --wait",
    "relay answer ID < reply.json",
  ],
};

export function explainCommands(program: Command): void {
  for (const command of program.commands) {
    const [about, ...examples] = HELP[command.name()] ?? [];
    if (about === undefined) continue;
    command.addHelpText("after", () => {
      const paragraph = command.createHelp().boxWrap(about, process.stdout.columns || 80);
      return `\n${paragraph}\n\nExamples:\n${examples.map((example) => `  learn ${example}`).join("\n")}`;
    });
  }
}

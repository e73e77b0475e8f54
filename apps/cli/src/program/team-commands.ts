import { LIMITS, PersonName, USUAL_BUDGET_USD } from "@coursewright/contracts";
import { type Command, InvalidArgumentError } from "commander";
import { addCommand, runs } from "./add-command.ts";
import { amount, type JsonFlag, path } from "./flags.ts";

function person(text: string): string {
  const parsed = PersonName.safeParse(text.trim().toLowerCase());
  if (!parsed.success) throw new InvalidArgumentError(`It ${parsed.error.issues[0]?.message}.`);
  return parsed.data;
}

function people(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").filter(Boolean).map(person)];
}

function budget(text: string): number {
  const usd = amount(text);
  if (usd <= LIMITS.budgetUsd) return usd;
  throw new InvalidArgumentError(`It must be US dollars, from 0 to ${LIMITS.budgetUsd}.`);
}

export function addTeam(program: Command): void {
  runs<JsonFlag & { course?: string; remove?: boolean }, string[] | undefined>(
    addCommand(program, "share", "let other people take your course")
      .argument("[names...]", "the names of their tokens (default: only show who has it)", people)
      .option("--course <course>", "its folder or id (default: the one you are in, or the latest)", path)
      .option("--remove", "take it away from them"),
    async (names, flags) => (await import("../team/share.ts")).share(names ?? [], flags),
  );
  runs<JsonFlag & { out?: string }>(
    addCommand(program, "pull", "fetch a course from the server, or bring its folder up to date")
      .argument("[id]", "its id, or the start of it (default: the one you are in, or the latest)")
      .option("--out <dir>", "where the course goes (default: ~/courses/<subject>)", path),
    async (id, flags) => (await import("../team/pull.ts")).pull(id, flags),
  );

  const all = (): Promise<typeof import("../team/all-courses.ts")> => import("../team/all-courses.ts");
  const courses = addCommand(program, "courses", "list, stop or delete anyone's courses, as the operator");
  runs<JsonFlag>(courses, async (_, flags) => (await all()).listAllCourses(flags));
  runs<JsonFlag, string[]>(addCommand(courses, "stop <id...>", "stop them from spending"), async (ids, flags) =>
    (await all()).stopCourses(ids, flags),
  );
  runs<JsonFlag & { yes?: boolean }, string[]>(
    addCommand(courses, "delete <id...>", "delete them, with everyone's progress").option("-y, --yes", "do not ask"),
    async (ids, flags) => (await all()).deleteCourses(ids, flags),
  );

  const token = program.command("token").description("give people tokens and budgets, as the operator");
  const tokens = (): Promise<typeof import("../team/tokens.ts")> => import("../team/tokens.ts");
  const named = (name: string, description: string): Command =>
    addCommand(token, name, description).argument("<name>", "the person's name, such as ada", person);
  runs<JsonFlag & { budget?: number }, string>(
    named("create", "make a token, which is shown only once").option(
      "--budget <usd>",
      `all that they may spend (default: ${USUAL_BUDGET_USD})`,
      budget,
    ),
    async (name, flags) => (await tokens()).createToken(name, flags),
  );
  runs<JsonFlag>(addCommand(token, "list", "show everyone's budget and spending"), async (_, flags) =>
    (await tokens()).listTokens(flags),
  );
  const change = named("budget", "change a budget").argument("<usd>", "the new total, in US dollars", budget);
  runs<JsonFlag, string>(change, async (name, flags) =>
    (await tokens()).changeBudget(name, change.processedArgs[1], flags),
  );
  runs<JsonFlag, string>(named("revoke", "end a token, and that person's spending"), async (name, flags) =>
    (await tokens()).revokeToken(name, flags),
  );
  runs<JsonFlag, string>(named("renew", "replace a lost or revoked token"), async (name, flags) =>
    (await tokens()).renewToken(name, flags),
  );
}

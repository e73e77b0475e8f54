import { type DeadLetter, DeadLetterPage, oneLine, UsageError } from "@coursewright/contracts";
import { z } from "zod";
import { connect } from "../client/connect.ts";
import { type Gateway, Refused } from "../client/gateway.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, printJson, say, warn } from "../terminal/print.ts";

export type Move = "retry" | "discard";

const DONE: Record<Move, string> = { retry: "retried", discard: "discarded" };

async function allLetters(gateway: Gateway): Promise<DeadLetter[]> {
  const letters: DeadLetter[] = [];
  for (let after: string | null = "0"; after !== null; ) {
    const page: DeadLetterPage = await gateway.get(`/dead-letters?limit=200&after=${after}`, DeadLetterPage);
    letters.push(...page.deadLetters);
    after = page.next;
  }
  return letters;
}

function subjectOf({ event, lessonId, owner, courseId, excerpt }: DeadLetter): string {
  if (event === null) return `the message ${oneLine(excerpt ?? "").slice(0, 60)}`;
  return `${event}${lessonId === null ? "" : ` of ${lessonId}`} in ${owner}'s course ${courseId}`;
}

export async function listDeadLetters({ json }: JsonFlag): Promise<Exit> {
  const deadLetters = await allLetters(await connect());
  if (json) printJson({ deadLetters });
  else if (deadLetters.length === 0) say("There are no dead letters.");
  else {
    for (const letter of deadLetters) {
      say(`${letter.id}  ${letter.at.slice(0, 19)}Z  ${letter.service}: ${subjectOf(letter)}`);
      say(`  ${oneLine(letter.reason)}`);
    }
    say(`\nWhen the cause is gone: ${LEARN} dead-letters retry ID. To drop one: ${LEARN} dead-letters discard ID`);
  }
  return EXIT.done;
}

/** One that is refused leaves the others to go on, and makes the exit code 1. */
export async function moveDeadLetters(
  move: Move,
  given: string[],
  { all, json }: JsonFlag & { all?: boolean },
): Promise<Exit> {
  if (given.length > 0 === Boolean(all) || given.some((id) => !/^\d{1,15}$/.test(id))) {
    throw new UsageError(`Give the numbers that ${LEARN} dead-letters lists, or else --all.`);
  }
  const gateway = await connect({ currentSettings: move === "retry" });
  const listed = (await allLetters(gateway)).map(({ id }) => id);
  const done: number[] = [];
  const refused: { id: number; reason: string }[] = [];
  for (const id of all ? listed : new Set(given.map(Number))) {
    try {
      if (move === "retry") await gateway.post(`/dead-letters/${id}/retry`, undefined, z.null());
      else await gateway.change("DELETE", `/dead-letters/${id}`, undefined, z.null());
      done.push(id);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // Retrying one letter of a course takes its others off the list too.
      if (error.status === 404 && listed.includes(id)) done.push(id);
      else refused.push({ id, reason: error.message });
    }
  }

  if (json) printJson({ [DONE[move]]: done, refused });
  else {
    for (const { id, reason } of refused) warn(`${id} was not ${DONE[move]}: ${oneLine(reason)}`);
    if (done.length > 0 || refused.length === 0) say(`${done.length} ${DONE[move]}.`);
  }
  return refused.length > 0 ? EXIT.failed : EXIT.done;
}

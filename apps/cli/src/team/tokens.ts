import { formatUsd, NewToken, oneLine, Person, TokenPage } from "@coursewright/contracts";
import { allPages } from "../client/all-pages.ts";
import { connect } from "../client/connect.ts";
import type { Gateway } from "../client/gateway.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { columns, LEARN, printJson, say, warn } from "../terminal/print.ts";

function budgetOf({ budgetUsd }: Person): string {
  return budgetUsd === null ? "none" : formatUsd(budgetUsd);
}

/** Standard output holds only the two settings, so that it can go to a file. */
function handOver({ address: { url } }: Gateway, made: NewToken, { json }: JsonFlag): Exit {
  if (json) printJson({ ...made, url });
  else {
    warn(`${oneLine(made.name)} has a budget of ${budgetOf(made)}. Give them these; the token is not shown again.`);
    say(`LEARN_URL=${url}\nLEARN_TOKEN=${oneLine(made.token)}`);
  }
  if (/^(127\.|localhost$|\[::1\]$)/.test(new URL(url).hostname)) {
    warn("That address works on this machine only. From another, use the one that the server is published at.");
  }
  return EXIT.done;
}

export async function createToken(name: string, flags: JsonFlag & { budget?: number }): Promise<Exit> {
  const gateway = await connect();
  return handOver(gateway, await gateway.post("/tokens", { name, budgetUsd: flags.budget }, NewToken), flags);
}

export async function renewToken(name: string, flags: JsonFlag): Promise<Exit> {
  const gateway = await connect();
  return handOver(gateway, await gateway.post(`/tokens/${name}/renew`, {}, NewToken), flags);
}

export async function listTokens({ json }: JsonFlag): Promise<Exit> {
  const tokens = (await allPages(await connect(), "/tokens", TokenPage)).flatMap((page) => page.tokens);
  const rows = tokens.map((each) => [
    each.name,
    formatUsd(each.spentUsd),
    budgetOf(each),
    each.createdAt.slice(0, 10),
    each.revokedAt === null ? "" : `revoked ${each.revokedAt.slice(0, 10)}`,
  ]);
  if (json) printJson({ tokens });
  else say(columns([["Name", "Spent", "Budget", "Since", ""], ...rows]).join("\n"));
  return EXIT.done;
}

export async function changeBudget(name: string, budgetUsd: number, { json }: JsonFlag): Promise<Exit> {
  const person = await (await connect()).change("PATCH", `/tokens/${name}`, { budgetUsd }, Person);
  if (json) printJson(person);
  else {
    say(`${name} has spent ${formatUsd(person.spentUsd)} of a budget of ${budgetOf(person)}.`);
    if (budgetUsd > person.spentUsd) say("A course that the old budget paused goes on when they run learn resume.");
  }
  return EXIT.done;
}

export async function revokeToken(name: string, { json }: JsonFlag): Promise<Exit> {
  const person = await (await connect()).change("DELETE", `/tokens/${name}`, {}, Person);
  if (json) printJson(person);
  else {
    say(`${name}'s token no longer works, and their builds make no new call.`);
    say(`Their courses are kept, and ${LEARN} token renew ${name} gives them back.`);
  }
  return EXIT.done;
}

import { countOf, type Member, oneLine, whereIs } from "@coursewright/contracts";
import { connect } from "../client/connect.ts";
import { EXIT, type Exit } from "../exit.ts";
import { findBuild } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { viewOrExplain } from "../take/course-server.ts";
import { columns, LEARN, printJson, say, styled } from "../terminal/print.ts";
import { screenWidth, widthOf } from "../terminal/wrap.ts";
import { membersOf } from "./members-of.ts";

function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${countOf(minutes, "minute")} ago`;
  return `${minutes < 1440 ? countOf(Math.floor(minutes / 60), "hour") : countOf(Math.floor(minutes / 1440), "day")} ago`;
}

function row(member: Member): string[] {
  const { name, revoked, done, lessons, lastActiveAt, questions } = member;
  const active = lastActiveAt === null ? "" : ago(lastActiveAt);
  return [revoked ? `${name} (revoked)` : name, `${done} of ${lessons}`, whereIs(member), active, `${questions}`];
}

export async function teamStatus(named: string | undefined, { json }: JsonFlag): Promise<Exit> {
  const { courseId } = await findBuild(named);
  const gateway = await connect();
  const { id, request, outline } = await viewOrExplain(gateway, courseId);
  const title = outline?.title ?? request;
  const members = await membersOf(gateway, id);
  if (json) {
    printJson({ id, title, members });
    return EXIT.done;
  }
  say(styled("bold", oneLine(title)));
  if (members.length === 0) {
    say(`It is shared with nobody. Share it with: ${LEARN} share NAME`);
    return EXIT.done;
  }
  const table = columns([["Name", "Done", "Lesson", "Last active", "Questions"], ...members.map(row)]);
  if (table.every((line) => widthOf(line) <= screenWidth())) say(table.join("\n"));
  else
    for (const [name, ...rest] of members.map(row))
      say(oneLine(`${name}: ${rest.slice(0, 3).filter(Boolean).join(", ")}`));
  const stuck = members.filter((member) => member.stuck !== null);
  if (stuck.length === 0) say("Nobody seems stuck.");
  for (const { name, current, stuck: why } of stuck) {
    say(styled("yellow", oneLine(`${name} is stuck on lesson ${current?.number}: ${why}.`)));
  }
  return EXIT.done;
}

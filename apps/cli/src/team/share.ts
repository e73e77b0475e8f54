import { oneLine, Shared, UsageError } from "@coursewright/contracts";
import { z } from "zod";
import { connect } from "../client/connect.ts";
import { EXIT, type Exit } from "../exit.ts";
import { findBuild } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { viewOrExplain } from "../take/course-server.ts";
import { LEARN, printJson, say } from "../terminal/print.ts";
import { membersOf } from "./members-of.ts";

export async function share(names: string[], flags: JsonFlag & { course?: string; remove?: boolean }): Promise<Exit> {
  if (flags.remove && names.length === 0) throw new UsageError("Say whom to remove: learn share --remove NAME");
  const { courseId } = await findBuild(flags.course);
  const gateway = await connect();
  const { id, request, outline, sharedBy } = await viewOrExplain(gateway, courseId);
  const title = oneLine(outline?.title ?? request);
  if (flags.remove) {
    for (const name of new Set(names)) await gateway.change("DELETE", `/courses/${id}/members/${name}`, {}, z.null());
  } else if (names.length > 0) await gateway.post(`/courses/${id}/members`, { names }, Shared);

  // The only member whom a member can remove is themself.
  const hasLeft = flags.remove && sharedBy !== null;
  const members = hasLeft ? [] : (await membersOf(gateway, id)).map(({ name }) => name);
  if (flags.json) printJson({ id, members });
  else if (hasLeft) say(`You have left "${title}". Your folder stays.`);
  else if (members.length === 0) say(`"${title}" is shared with nobody. Share it with: ${LEARN} share NAME`);
  else {
    say(`"${title}" is shared with ${oneLine(members.join(", "))}.`);
    say(`They find it in the browser, or fetch it with: learn pull ${id}`);
    say(`${LEARN} status --team shows who is where. They are told that you see it.`);
  }
  return EXIT.done;
}

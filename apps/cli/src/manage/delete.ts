import { oneLine, UsageError } from "@coursewright/contracts";
import { z } from "zod";
import { viewIfThere } from "../build/build.ts";
import { connect } from "../client/connect.ts";
import { EXIT, type Exit } from "../exit.ts";
import { findBuild, forgetCourse } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { printJson, say, typedPath, warn } from "../terminal/print.ts";

export async function deleteCourse(
  named: string | undefined,
  { json, yes }: JsonFlag & { yes?: boolean },
): Promise<Exit> {
  const { courseId: id, request, out } = await findBuild(named);
  const gateway = await connect();
  const view = await viewIfThere(gateway, id);
  if (view?.sharedBy)
    throw new UsageError(`Only ${view.sharedBy} can delete it. learn share --remove YOUR_NAME leaves it.`);
  if (!view && request === "") throw new UsageError(`There is no course ${id}. Run learn to list yours.`);
  const name = `"${oneLine(view?.outline?.title ?? view?.request ?? request)}" (${id.slice(0, 8)})`;
  if (!yes) {
    if (!hasTerminal()) throw new UsageError(`This would delete ${name}. Add --yes if you mean to.`);
    warn(`${name} goes from the server for good, with its uploaded docs and everyone's progress there.`);
    if (!(await confirm("Delete it?"))) throw new Error("Nothing was deleted.");
  }
  if (view) await gateway.change("DELETE", `/courses/${id}?uploads=true`, {}, z.null());
  await forgetCourse(id);
  if (json) printJson({ id, deleted: true, out });
  else {
    say(view ? `Deleted ${name}.` : `${gateway.address.url} does not have ${name}, so it only leaves your list.`);
    if (out) say(`Its folder stays, with your work: ${typedPath(out)}`);
  }
  return EXIT.done;
}

import { CoursePage, type CourseSummary, messageOf, UsageError } from "@coursewright/contracts";
import { askOnce, within } from "../client/ask-once.ts";
import { Refused } from "../client/gateway.ts";
import { remoteAddress } from "../client/remote-address.ts";
import { warn } from "../terminal/print.ts";

const PATIENCE_MS = 5000;

/** The newest courses at `LEARN_URL`, if that is set. A refused token is an error, and a server that is away only a warning. */
export async function serverCourses(env: NodeJS.ProcessEnv): Promise<CourseSummary[]> {
  const remote = remoteAddress(env);
  if (!remote) return [];
  try {
    const page = await within(PATIENCE_MS, askOnce(remote).get("/courses", CoursePage));
    if (!page) throw new Error("It does not answer.");
    return page.courses;
  } catch (error) {
    if (error instanceof Refused && error.status === 401) {
      throw new UsageError(`${remote.url} refuses LEARN_TOKEN. ${error.message}`);
    }
    warn(`Only this machine's courses are shown, since ${remote.url} gave none: ${messageOf(error)}`);
    return [];
  }
}

import { CoursePage, type CourseSummary, messageOf, UsageError } from "@coursewright/contracts";
import { z } from "zod";
import { remoteAddress } from "../client/remote-address.ts";
import { exchange } from "../client/sync-progress.ts";
import { warn } from "../terminal/print.ts";

const PATIENCE_MS = 5000;
const Problem = z.object({ status: z.int(), detail: z.string() });

/** The newest courses at `LEARN_URL`, if that is set. A refused token is an error, and a server that is away only a warning. */
export async function serverCourses(env: NodeJS.ProcessEnv): Promise<CourseSummary[]> {
  const remote = remoteAddress(env);
  if (!remote) return [];
  const answer = await exchange(`${remote.url}/v1/courses`, AbortSignal.timeout(PATIENCE_MS), remote.token).catch(
    (error: unknown) => ({
      status: 0,
      detail: error instanceof SyntaxError ? "Its answer is not JSON." : messageOf(error),
    }),
  );
  const page = CoursePage.safeParse(answer).data;
  if (page) return page.courses;
  const { status, detail } = Problem.safeParse(answer).data ?? { status: 0, detail: "Its answer is not a list." };
  if (status === 401) throw new UsageError(`${remote.url} refuses LEARN_TOKEN. ${detail}`);
  warn(`Only this machine's courses are shown, since ${remote.url} gave none: ${detail}`);
  return [];
}

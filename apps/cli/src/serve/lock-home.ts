import { lockFile } from "@coursewright/isolation/lock";
import { inHome } from "../local/home.ts";

/** Only the process that holds this may open the database in `LEARN_HOME`. */
export function lockHome(patienceMs: number): ReturnType<typeof lockFile> {
  return lockFile(inHome("lock"), patienceMs);
}

import { inHome } from "../local/home.ts";
import { lockFile } from "../local/lock-file.ts";

/** Only the process that holds this may open the database in `LEARN_HOME`. */
export function lockHome(patienceMs: number): ReturnType<typeof lockFile> {
  return lockFile(inHome("lock"), patienceMs);
}

import { within } from "./ask-once.ts";
import { syncRemote } from "./sync-remote.ts";

// The process that syncs a folder with a slow server, so that no command waits for it.

await within(60_000, syncRemote(process.argv[2] ?? ".", true));
process.exit();

import type { Command } from "commander";
import { addCommand, runs } from "./add-command.ts";
import { type JsonFlag, path } from "./flags.ts";

export function addBackup(program: Command): void {
  runs<JsonFlag & { restore?: boolean }>(
    addCommand(program, "backup", "save LEARN_HOME and ~/courses in one file, or bring them back")
      .argument("[file]", "the backup (default: ~/coursewright-backup-<time>.tgz, or the newest such)", path)
      .option("--restore", "bring it back, and set the present folders aside"),
    async (file, flags) =>
      flags.restore
        ? (await import("../backup/restore.ts")).restore(file, flags)
        : (await import("../backup/backup.ts")).backup(file, flags),
  );
}

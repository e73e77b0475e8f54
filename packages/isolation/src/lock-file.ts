import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Takes the lock on a file, and returns the way to let it go. Node has no `flock`; SQLite's file lock is the same thing,
 * and the system frees it when its process dies, however it dies.
 */
export async function lockFile(path: string, patienceMs: number): Promise<(() => void) | undefined> {
  for (const deadline = Date.now() + patienceMs; ; await sleep(50 + Math.random() * 100)) {
    const file = new DatabaseSync(path);
    try {
      file.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
      return () => file.close();
    } catch (error) {
      file.close();
      if (!/locked/.test(String(error))) throw error;
      if (Date.now() >= deadline) return undefined;
    }
  }
}

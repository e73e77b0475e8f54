import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { replaceFile } from "@coursewright/course";
import type { Database } from "@coursewright/platform";

const FOLDER = join(import.meta.dirname, "../../../../fixtures");

/** What one release stored, as `scripts/make-fixture.ts` kept it, and what that release said of it. */
export interface Fixture {
  name: string;
  /** The SHA-256 of each migration file. */
  migrations: Record<string, string>;
  /** What decides whether PGlite can open a folder. */
  embedded: Record<string, number>;
  ready: { id: string; files: string[]; cost: unknown; progress: { attempts: unknown[] } };
  paused: { id: string; folder: string; calls: number; paidSteps: string[] }[];
  /** Writes the course folders and the files of `LEARN_HOME` into a home folder. */
  restoreFiles(home: string): Promise<void>;
  /** The database must be empty. */
  restoreDatabase(db: Database): Promise<void>;
}

/** The text of every file under a folder, hidden ones too, by its path there. */
export function textsUnder(root: string): Map<string, string> {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.map((path) => [relative(root, path), readFileSync(path, "utf8")]));
}

export const FIXTURES: Fixture[] = readdirSync(FOLDER)
  .filter((name) => !name.startsWith("."))
  .map((name) => {
    const read = (file: string): string => readFileSync(join(FOLDER, name, file), "utf8");
    return {
      ...JSON.parse(read("expected.json")),
      name,
      async restoreFiles(home) {
        for (const [path, content] of textsUnder(join(FOLDER, name, "home"))) {
          await replaceFile(join(home, path), content.replaceAll("{{HOME}}", home));
        }
      },
      restoreDatabase: (db) => db.transaction((tx) => tx.script(read("database.sql"))),
    } satisfies Fixture;
  });

import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DEMO } from "../../apps/cli/src/build/demo.ts";

/** A real model's replies, and all else that it takes to build the same course from them. */
export interface Recording {
  folder: string;
  args: string[];
  /** What the learner typed, for standard input. */
  answers: string;
}

const docsOf = (name: string): string =>
  resolve(process.env.LEARN_RECORDED_DOCS ?? join(import.meta.dirname, "../../../shared/docs"), name);

const COURSES = {
  demo: DEMO,
  typescript: {
    request: "I want to learn TypeScript so I can build a small web app",
    docs: docsOf("typescript"),
    lessons: 12,
    packages: {},
  },
};

export type RecordingName = keyof typeof COURSES;
export const RECORDINGS = Object.keys(COURSES) as RecordingName[];

export function recording(name: RecordingName): Recording {
  const { request, docs, lessons, packages } = COURSES[name];
  if (!existsSync(docs)) throw new Error(`${docs} is missing. See e2e/recordings/README.md for the docs that go there.`);
  const folder = join(import.meta.dirname, name);
  const pins = Object.entries(packages).flatMap((pin) => ["--package", pin.join("@")]);
  const args = [request, "--docs", docs, "--lessons", String(lessons), ...pins];
  return name === "demo"
    ? { folder, args: [...args, "--yes"], answers: "" }
    : { folder, args, answers: readFileSync(join(folder, "answers.txt"), "utf8") };
}

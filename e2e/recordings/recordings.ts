import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** A real model's replies, and all else that it takes to build the same course from them. */
export interface Recording {
  folder: string;
  args: string[];
  /** What the learner typed, for standard input. */
  answers: string;
}

const COURSES = {
  typescript: { request: "I want to learn TypeScript so I can build a small web app", lessons: 12, pins: [] },
  terraform: { request: "I'd like to deeply understand Terraform and build projects along the way", lessons: 10, pins: [] },
};

export type RecordingName = keyof typeof COURSES;
export const RECORDINGS = Object.keys(COURSES) as RecordingName[];

/** The docs are other people's words, so they are not kept here. README.md beside this file says where they come from. */
export function recording(name: RecordingName): Recording {
  const { request, lessons, pins } = COURSES[name];
  const docs = resolve(process.env.LEARN_RECORDED_DOCS ?? join(import.meta.dirname, "../../../shared/docs"), name);
  if (!existsSync(docs)) throw new Error(`${docs} is missing. See e2e/recordings/README.md for the docs that go there.`);
  const folder = join(import.meta.dirname, name);
  return {
    folder,
    args: [request, "--docs", docs, "--lessons", String(lessons), ...pins.flatMap((pin) => ["--package", pin])],
    answers: readFileSync(join(folder, "answers.txt"), "utf8"),
  };
}

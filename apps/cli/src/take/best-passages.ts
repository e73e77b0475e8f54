import type { Passage } from "@coursewright/contracts";
import { type CourseFolder, readPassages } from "@coursewright/course/folder";

const SHOWN = 3;

/** Searches the passages that the folder holds, with no server and no model. */
export async function bestPassages({ root, lessons }: CourseFolder, question: string): Promise<Passage[]> {
  const passages = await readPassages(root);
  const { indexPassages } = await import("@coursewright/sources");
  // The facts that cite a passage say it in the lesson's words, which are likelier to be the learner's.
  const facts = lessons.flatMap((lesson) => lesson.facts);
  const withFacts = passages.map((passage) => {
    const citing = facts.filter((fact) => fact.passages.includes(passage.id)).map(({ text }) => text);
    return { ...passage, text: [...citing, passage.text].join("\n") };
  });
  return indexPassages([{ source: "", title: "", passages: withFacts }])
    .search(question, SHOWN)
    .flatMap((found) => passages.find(({ id }) => id === found.id) ?? []);
}

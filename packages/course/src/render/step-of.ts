import type { LessonText } from "@coursewright/learning/model";

const MINUTES_A_PART = 5;

/** A lesson's exercise, as its one step. With a checklist it is self-checked. */
export function stepOf(text: string, gaps: number, checklist: string[]): LessonText["steps"][number] {
  const kind = checklist.length > 0 ? "self-check" : "write";
  return {
    id: "s1",
    kind,
    title: "",
    objectives: [],
    minutes: MINUTES_A_PART * (checklist.length || gaps),
    text,
    checklist,
  };
}

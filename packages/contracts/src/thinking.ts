import type { Role } from "./course.ts";

export interface Thinking {
  /** What a provider is asked for. Gemini's Flash takes nothing lower than `low`. */
  effort: "low" | "medium";
  /** The tokens that it adds to a call's output limit, and so to its hold. */
  room: number;
  /** The tokens that an estimate expects of it. */
  usual: number;
}

export const LITTLE_THINKING: Thinking = { effort: "low", room: 4000, usual: 800 };
/** With this room, the longest reply's second try is 64,000 tokens, which is all that some models can write. */
const SOME_THINKING: Thinking = { effort: "medium", room: 8000, usual: 2500 };

/** A role thinks more where a mistake costs a whole repair, and less where it picks from what it is shown. */
export const THINKING: Record<Role, Thinking> = {
  intake: LITTLE_THINKING,
  researcher: LITTLE_THINKING,
  curriculum: SOME_THINKING,
  teacher: SOME_THINKING,
  reviewer: SOME_THINKING,
  solver: SOME_THINKING,
  shortcutter: SOME_THINKING,
};

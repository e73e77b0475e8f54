export * from "./functions.ts";
export type { Language, Maker } from "./language.ts";
export * from "./mutant.ts";
export * from "./span.ts";
export * from "./syntax.ts";

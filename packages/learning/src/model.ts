// All that needs no runtime and no scheduler, which are slow to load.
export * from "./digest.ts";
export * from "./drill-id.ts";
export * from "./lesson.ts";
export * from "./log.ts";
export * from "./merge-files.ts";
export * from "./progress.ts";

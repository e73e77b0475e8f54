export * from "./marked-processes.ts";
export * from "./sample-exercises.ts";
export * from "./test-sandbox.ts";

export { refusesBadInput } from "./bad-input.ts";
export { refusesBadTokens } from "./bad-tokens.ts";
export { buildAs, type Caller, callerOf, newPerson, startAs, type Target } from "./caller.ts";
export { resumesEventStreams } from "./event-streams.ts";
export { operationsOf } from "./operations.ts";
export { keepsCoursesPrivate } from "./private-courses.ts";

export { ask, NoUsableReply } from "./ask.ts";
export { castFor, defaultEngine, recipientsOf } from "./cast.ts";
export { redactSecrets } from "./engines/redact-secrets.ts";
export { Skipped } from "./holds.ts";
export { journaledCalls } from "./journal.ts";
export { probeSchemas } from "./probe-schemas.ts";
export type { Prompt } from "./prompt.ts";
export { answerRelayRequest, leaseRelayRequest } from "./relay.ts";
export { pickSkills, SkillPick, withSkills } from "./with-skills.ts";

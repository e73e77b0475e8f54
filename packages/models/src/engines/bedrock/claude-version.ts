/** 4.5 for `global.anthropic.claude-haiku-4-5-20251001-v1:0`. It is 0 for any other maker's, and for an opaque ARN. */
export function claudeVersion(model: string): number {
  const [, major = "0", minor = "0"] = /anthropic\.claude-[a-z]+-(\d{1,2})(?:-(\d)\b)?/.exec(model) ?? [];
  return Number(`${major}.${minor}`);
}

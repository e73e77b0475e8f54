import type { Usage } from "@coursewright/contracts";
import type { Accepted } from "./dialect.ts";
import type { FaultName } from "./faults.ts";
import type { StandInOptions, StandInRequest } from "./stand-in.ts";

/** What the model wrote, before a provider puts it in its own envelope. */
export interface Generation {
  text: string;
  /** The text is the typed answer as JSON, and not prose. */
  typed: boolean;
  /** It ran into the output limit. */
  truncated: boolean;
  thinkingTokens: number;
  billed: Usage;
}

const BYTES_PER_TOKEN = 4;
const WITHOUT_TEXT: (FaultName | undefined)[] = [
  "empty",
  "thinking-only",
  "recitation",
  "filtered",
  "malformed-output",
  "malformed-tool-use",
];
const OUT_OF_ROOM: (FaultName | undefined)[] = ["thinking-only", "cut-off", "continuation"];

export function promptTokens({ instruction, input, schema }: Accepted["prompt"]): number {
  return tokensIn(instruction + input + (JSON.stringify(schema) ?? ""));
}

export async function generate(
  request: StandInRequest,
  fault: FaultName | undefined,
  options: StandInOptions,
  { inputTokens = promptTokens(request), useCache }: Accepted,
): Promise<Generation> {
  const { text: intended, typed } = await draft(request, fault, options);
  const limit = request.maxOutputTokens;
  const outOfRoom = OUT_OF_ROOM.includes(fault);
  const { thinkingTokens: thinks = 0 } = options;
  const thinkingTokens = outOfRoom
    ? Math.max(0, limit - tokensIn(intended))
    : Math.min(limit, typeof thinks === "number" ? thinks : thinks[request.effort]);
  const room = limit - thinkingTokens;
  const text = Buffer.from(intended)
    .subarray(0, room * BYTES_PER_TOKEN)
    .toString();
  const { cacheRead = Math.floor(inputTokens * (options.cachedShare ?? 0)), cacheWrite = 0 } = useCache?.() ?? {};
  const output = thinkingTokens + Math.min(room, tokensIn(intended));
  return {
    text,
    typed,
    truncated: outOfRoom || tokensIn(intended) > room,
    thinkingTokens,
    billed: { input: inputTokens - cacheRead - cacheWrite, output, cacheRead, cacheWrite },
  };
}

async function draft(
  request: StandInRequest,
  fault: FaultName | undefined,
  options: StandInOptions,
): Promise<{ text: string; typed: boolean }> {
  if (WITHOUT_TEXT.includes(fault)) return { text: "", typed: false };
  if (fault === "prose")
    return { text: "Certainly! Here is an overview of what I would put in the answer.", typed: false };
  const answer = await options.answer(request);
  if (answer === undefined) throw new Error("it has no answer");
  const typed = typeof answer !== "string";
  const text = typed ? JSON.stringify(answer) : answer;
  if (fault === "fenced") return { text: `\`\`\`json\n${text}\n\`\`\``, typed: false };
  return { text: OUT_OF_ROOM.includes(fault) ? text.slice(0, text.length / 2) : text, typed };
}

function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

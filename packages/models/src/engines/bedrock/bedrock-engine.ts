import { type BedrockRuntimeClient, ConverseCommand, type ToolInputSchema } from "@aws-sdk/client-bedrock-runtime";
import { NO_USAGE } from "@coursewright/contracts";
import { z } from "zod";
import { type Engine, type ModelRequest, STEP_HEADER } from "../engine.ts";
import { bedrockClient } from "./bedrock-client.ts";
import { bedrockError, isTooLong } from "./bedrock-error.ts";
import { ANSWER_TOOL, bedrockReply } from "./bedrock-reply.ts";
import { claudeVersion } from "./claude-version.ts";

const USE_THE_TOOL = `Give your whole reply by calling the ${ANSWER_TOOL} tool once. Write nothing outside that call.`;

export function bedrockEngine(env: NodeJS.ProcessEnv): Engine {
  let client: BedrockRuntimeClient | undefined = bedrockClient(env);
  return async (request, signal) => {
    client ??= bedrockClient(env);
    try {
      return bedrockReply(await client.send(converse(request), { abortSignal: signal }));
    } catch (error) {
      if (isTooLong(error)) return { text: "", stop: "context", detail: "ValidationException", usage: NO_USAGE };
      const failure = bedrockError(error, request, env);
      // A client keeps the credentials that it found, so only a new one sees those that the user is about to correct.
      if (failure.fault === "needs-user") client = undefined;
      throw failure;
    }
  };
}

/** No forced tool, strict schema, sampling value or thinking budget: some current model rejects each of them. */
function converse(request: ModelRequest): ConverseCommand {
  const inputSchema: ToolInputSchema = { json: z.json().parse(request.schema) };
  const version = claudeVersion(request.model);
  const system = [request.instruction, USE_THE_TOOL].filter((text) => text.trim()).map((text) => ({ text }));
  const command = new ConverseCommand({
    modelId: request.model,
    // The schema and the instruction are what calls share. Caching the material too would cost a quarter more, unread.
    system: version >= 4 ? [...system, { cachePoint: { type: "default" } }] : system,
    messages: [{ role: "user", content: [{ text: request.input }] }],
    inferenceConfig: { maxTokens: request.maxOutputTokens },
    outputConfig: version >= 4.6 ? { effort: request.effort } : undefined,
    toolConfig: { tools: [{ toolSpec: { name: ANSWER_TOOL, description: "Hands in your reply.", inputSchema } }] },
  });
  command.middlewareStack.add(
    (next) => (args) => {
      const { headers } = args.request as { headers: Record<string, string> };
      headers[STEP_HEADER] = encodeURI(request.step);
      return next(args);
    },
    { step: "build" },
  );
  return command;
}

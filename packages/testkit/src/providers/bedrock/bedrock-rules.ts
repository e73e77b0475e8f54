import type { Rule } from "../dialect.ts";
import { hasOpenObject, isRecursive, keywordsOf, schemaNodes } from "../schema-nodes.ts";
import { type ConverseRequest, thinkingSignature, toolsOf } from "./converse-request.ts";

type Family = "sonnet" | "haiku" | "opus";

/** 4.5 for `claude-haiku-4-5-20251001-v1:0`, and 0 for a model outside the families. */
export function version({ model }: ConverseRequest, ...families: Family[]): number {
  const [, family, major, minor = "0"] = /claude-([a-z]+)-(\d)(?:-(\d)\b)?/.exec(model) ?? [];
  const matches = family !== undefined && (families.length === 0 || families.some((name) => name === family));
  return matches ? Number(`${major}.${minor}`) : 0;
}

const blocks = ({ messages }: ConverseRequest) => messages.flatMap(({ content }) => content);
const thinking = (request: ConverseRequest) => request.additionalModelRequestFields.thinking;
const forcesTool = ({ toolConfig }: ConverseRequest) =>
  Boolean(toolConfig?.toolChoice?.any ?? toolConfig?.toolChoice?.tool);
const nativeSchemas = (request: ConverseRequest): unknown[] =>
  [
    request.outputConfig.textFormat?.structure.jsonSchema.schema,
    ...toolsOf(request).map(({ strict, inputSchema }) => strict && inputSchema.json),
  ].filter(Boolean);

const BOUNDS = /^(minimum|maximum|exclusiveMinimum|exclusiveMaximum|multipleOf|minLength|maxLength|maxItems)$/;
/** Anthropic's own SDK removes or rewrites these before sending. */
const REWRITTEN = /^(\$schema|pattern|oneOf)$/;

const CONVERSATION: Rule<ConverseRequest>[] = [
  ({ messages }) => {
    const blanks = messages.flatMap(({ content }, turn) =>
      content.flatMap(({ text }, index) => (text?.trim() === "" ? [`messages.${turn}.content.${index}`] : [])),
    );
    return blanks[0] && `The text field in the ContentBlock object at ${blanks[0]} is blank.`;
  },
  ({ system }) => system.some(({ text }) => text?.trim() === "") && "The system field can't be blank.",
  ({ messages }) => messages[0]?.role !== "user" && "A conversation must start with a user message.",
  ({ messages }) =>
    messages.some(({ role }, turn) => role === messages[turn + 1]?.role) &&
    "A conversation must alternate between user and assistant roles.",
  (request) =>
    version(request) >= 4.6 &&
    request.messages.at(-1)?.role === "assistant" &&
    "This model does not support assistant message prefill. The conversation must end with a user message.",
  (request) => {
    const turns = request.messages.map(({ content }) => content);
    const unanswered = turns.findIndex((content, turn) =>
      content.some(
        ({ toolUse }) =>
          toolUse && !turns[turn + 1]?.some(({ toolResult }) => toolResult?.toolUseId === toolUse.toolUseId),
      ),
    );
    return unanswered >= 0 && `Expected toolResult blocks at messages.${unanswered + 1}.content.`;
  },
  (request) =>
    blocks(request).some(({ toolResult }) => toolResult?.status === "error" && toolResult.content.length === 0) &&
    "The content field of a toolResult cannot be empty when status value is error.",
  (request) =>
    blocks(request)
      .flatMap(({ toolResult }) => toolResult?.content ?? [])
      .some(({ json }) => json !== undefined && (typeof json !== "object" || json === null || Array.isArray(json))) &&
    "The format of the value at toolResult.content.json is invalid. Provide a json object for the field.",
  (request) =>
    blocks(request).some(({ toolUse, toolResult }) => toolUse ?? toolResult) &&
    toolsOf(request).length === 0 &&
    "The toolConfig field must be defined when using toolUse and toolResult content blocks.",
  (request) =>
    [...toolsOf(request), ...blocks(request).flatMap(({ toolUse }) => toolUse ?? [])].some(
      ({ name }) => !/^[\w-]{1,64}$/.test(name),
    ) && "A tool name must satisfy the pattern [a-zA-Z0-9_-]{1,64}.",
  (request) =>
    version(request, "sonnet") >= 5.6 &&
    request.messages.some(({ content }, turn) =>
      content.some(({ reasoningContent }) => {
        const thought = reasoningContent?.reasoningText;
        return thought && thought.signature !== thinkingSignature(request, turn, thought.text);
      }),
    ) &&
    "Invalid signature in thinking block: it is bound to a different conversation.",
  (request) =>
    [...request.system, ...blocks(request), ...(request.toolConfig?.tools ?? [])].filter(({ cachePoint }) => cachePoint)
      .length > 4 && "A maximum of 4 blocks with cache_control may be provided.",
];

const MODEL_SETTINGS: Rule<ConverseRequest>[] = [
  ({ model }) =>
    model.startsWith("anthropic.") &&
    `Invocation of model ID ${model} with on-demand throughput isn’t supported. Use an inference profile.`,
  (request) =>
    version(request) >= 4 &&
    request.inferenceConfig.temperature !== undefined &&
    request.inferenceConfig.topP !== undefined &&
    "`temperature` and `top_p` cannot both be specified for this model.",
  (request) => {
    const { temperature = 1, topP = 1 } = request.inferenceConfig;
    const samples = temperature !== 1 || topP !== 1 || request.additionalModelRequestFields.top_k !== undefined;
    return version(request) >= 5 && samples && "Sampling parameters are not supported for this model.";
  },
  (request) =>
    version(request) >= 5 &&
    thinking(request)?.budget_tokens !== undefined &&
    "A thinking budget is not supported for this model.",
  (request) =>
    version(request, "sonnet") >= 5.5 &&
    thinking(request)?.type === "disabled" &&
    "Thinking cannot be disabled for this model.",
  (request) =>
    version(request) < 4.6 && request.outputConfig.effort && "This model does not support the effort parameter.",
  ({ model, system }) =>
    /meta\.|mistral\.|deepseek\./.test(model) &&
    system.some(({ cachePoint }) => cachePoint) &&
    "You invoked an unsupported model or your request did not allow prompt caching.",
  (request) =>
    forcesTool(request) &&
    version(request, "sonnet", "opus") >= 5.5 &&
    'tool_choice: type "tool" and "any" are not supported for this model.',
  (request) =>
    forcesTool(request) &&
    thinking(request)?.type === "enabled" &&
    "Thinking may not be enabled when tool_choice forces tool use.",
];

const NATIVE_SCHEMAS: Rule<ConverseRequest>[] = [
  // Support before 5.5 differs by account, so nothing may rely on it.
  (request) =>
    nativeSchemas(request).length > 0 &&
    version(request) < 5.5 &&
    "output_config.format: Extra inputs are not permitted",
  (request) => {
    const keyword = nativeSchemas(request)
      .flatMap(keywordsOf)
      .find((name) => BOUNDS.test(name) || REWRITTEN.test(name));
    return keyword && `The schema property '${keyword}' is not supported.`;
  },
  (request) =>
    nativeSchemas(request)
      .flatMap(schemaNodes)
      .some(({ minItems }) => Number(minItems) > 1) && "'minItems' values other than 0 or 1 are not supported.",
  (request) =>
    nativeSchemas(request).some(hasOpenObject) && "For 'object' type, 'additionalProperties' must be set to false.",
  (request) => nativeSchemas(request).some(isRecursive) && "Recursive schemas are not supported.",
];

export const BEDROCK_RULES: Rule<ConverseRequest>[] = [...CONVERSATION, ...MODEL_SETTINGS, ...NATIVE_SCHEMAS];

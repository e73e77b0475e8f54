import { z } from "zod";
import type { Rule } from "../dialect.ts";
import { keywordsOf, schemaNodes } from "../schema-nodes.ts";

const anything = z.unknown().optional();
const Call = z.looseObject({ name: z.string(), id: z.string().optional() });
const Part = z.strictObject({
  text: z.string().optional(),
  thought: z.boolean().optional(),
  thoughtSignature: z.string().optional(),
  functionCall: Call.optional(),
  functionResponse: Call.optional(),
  toolCall: anything,
  toolResponse: anything,
});
const Content = z.strictObject({ role: z.enum(["user", "model"]).default("user"), parts: z.array(Part).min(1) });
const Level = z
  .string()
  .toUpperCase()
  .pipe(z.enum(["MINIMAL", "LOW", "MEDIUM", "HIGH"]));
const Declaration = z.strictObject({
  name: z.string(),
  description: anything,
  parameters: anything,
  parametersJsonSchema: anything,
});

/** Strict, as Google's API refuses any field that it does not know. */
export const GeminiBody = z.strictObject({
  contents: z.array(Content).min(1),
  systemInstruction: Content.optional(),
  safetySettings: anything,
  tools: z
    .array(z.strictObject({ functionDeclarations: z.array(Declaration).default([]), googleSearch: anything }))
    .default([]),
  toolConfig: z
    .strictObject({
      functionCallingConfig: z
        .looseObject({ mode: z.enum(["AUTO", "ANY", "NONE", "VALIDATED"]).optional() })
        .optional(),
      includeServerSideToolInvocations: z.boolean().optional(),
    })
    .default({}),
  generationConfig: z
    .strictObject({
      maxOutputTokens: z.int().positive().optional(),
      responseMimeType: z.string().optional(),
      responseSchema: anything,
      responseJsonSchema: anything,
      thinkingConfig: z.looseObject({ thinkingLevel: Level.optional() }).optional(),
      temperature: anything,
      topP: anything,
      topK: anything,
    })
    .default({}),
});
export type GeminiRequest = z.infer<typeof GeminiBody> & { model: string };

const SHARED_KEYWORDS =
  "type format title description enum items minItems maxItems minimum maximum anyOf properties required propertyOrdering";
const OPENAPI_KEYWORDS =
  `${SHARED_KEYWORDS} nullable pattern minLength maxLength minProperties maxProperties example default`.split(" ");
const JSON_SCHEMA_KEYWORDS = `${SHARED_KEYWORDS} $id $defs $ref $anchor prefixItems oneOf additionalProperties`.split(
  " ",
);

const functions = ({ tools }: GeminiRequest) => tools.flatMap((tool) => tool.functionDeclarations);
const mode = ({ toolConfig }: GeminiRequest) => toolConfig.functionCallingConfig?.mode;
const mixesSearch = (request: GeminiRequest) =>
  request.tools.some((tool) => tool.googleSearch) && functions(request).length > 0;
const openApiSchemas = (request: GeminiRequest) => [
  request.generationConfig.responseSchema,
  ...functions(request).map((tool) => tool.parameters),
];
const jsonSchemas = (request: GeminiRequest) => [
  request.generationConfig.responseJsonSchema,
  ...functions(request).map((tool) => tool.parametersJsonSchema),
];

export const GEMINI_RULES: Rule<GeminiRequest>[] = [
  (request) => {
    const nodes = [...openApiSchemas(request), ...jsonSchemas(request)].flatMap(schemaNodes);
    const limits = nodes.flatMap(({ maxItems }) => (maxItems === undefined ? [] : [Number(maxItems)]));
    // The real threshold is not published, and the real message names no field.
    return (limits.length > 1 || limits.some((limit) => limit > 20)) && "Request contains an invalid argument.";
  },
  (request) => {
    const unknown = openApiSchemas(request)
      .flatMap(keywordsOf)
      .find((keyword) => !OPENAPI_KEYWORDS.includes(keyword));
    return unknown && `Invalid JSON payload received. Unknown name "${unknown}": Cannot find field.`;
  },
  // The service may only ignore these, which would leave a bound silently unenforced.
  (request) => {
    const unlisted = jsonSchemas(request)
      .flatMap(keywordsOf)
      .find((keyword) => !JSON_SCHEMA_KEYWORDS.includes(keyword));
    return unlisted && `The JSON Schema keyword "${unlisted}" is not supported.`;
  },
  ({ generationConfig: config }) =>
    Boolean(config.responseJsonSchema ?? config.responseSchema) &&
    config.responseMimeType !== "application/json" &&
    "A response schema needs the response mime type 'application/json'.",
  ({ generationConfig: config }) =>
    Boolean(config.responseJsonSchema && config.responseSchema) &&
    "Only one of response_schema and response_json_schema may be set.",
  (request) =>
    mode(request) === "ANY" &&
    request.generationConfig.responseMimeType === "application/json" &&
    "Forced function calling (ANY mode) with a response mime type: 'application/json' is unsupported",
  (request) =>
    mixesSearch(request) &&
    !request.toolConfig.includeServerSideToolInvocations &&
    "Please enable tool_config.include_server_side_tool_invocations to use Built-in tools with Function calling.",
  (request) =>
    mixesSearch(request) && mode(request) === "AUTO" && "Mode AUTO is not supported with server-side tool invocations.",
  ({ contents }) =>
    contents.some(({ parts }) => {
      const first = parts.find((part) => part.functionCall);
      return first !== undefined && !first.thoughtSignature;
    }) && "Function call is missing a thought_signature in functionCall parts.",
  ({ contents }) => contents.at(-1)?.role === "model" && "Requests ending with a model turn are not supported.",
  ({ contents }) =>
    contents.some(({ parts }, turn) => {
      const asked = parts.flatMap(({ functionCall: call }) => (call ? [`${call.name}/${call.id}`] : []));
      const next = contents[turn + 1]?.parts ?? [];
      const answered = next.flatMap(({ functionResponse: call }) => (call ? [`${call.name}/${call.id}`] : []));
      return asked.sort().join() !== answered.sort().join();
    }) && "Each function call needs one function response, with its id, in the next turn.",
  ({ contents, systemInstruction }) =>
    [...contents, systemInstruction].some((content) =>
      content?.parts.some((part) => part.text === "" && !part.thoughtSignature),
    ) && "Unable to submit request because a text part is empty.",
  ({ model, generationConfig }) =>
    model.startsWith("gemini-3.8-flash") &&
    generationConfig.thinkingConfig?.thinkingLevel === "MINIMAL" &&
    "Thinking level MINIMAL is not supported for this model.",
  (request) =>
    functions(request).some(({ name }) => !/^[a-zA-Z_][\w.:-]{0,127}$/.test(name)) && "Invalid function name.",
];

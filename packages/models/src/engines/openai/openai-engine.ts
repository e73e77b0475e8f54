import { NO_USAGE } from "@coursewright/contracts";
import { errors, request as send } from "undici";
import { connectionError, neverConnected } from "../connection-error.ts";
import { MAX_RESPONSE_BYTES } from "../dispatcher.ts";
import { type Engine, EngineError, type ModelRequest, STEP_HEADER } from "../engine.ts";
import { parseJson } from "../parse-json.ts";
import { quoteSafely } from "../redact-secrets.ts";
import { replyFormat } from "../request-text.ts";
import { withoutMinItems } from "../without-min-items.ts";
import { inputWasCut, RAISE_THE_CONTEXT } from "./input-was-cut.ts";
import { firstManner, type Manner, mannerAfter } from "./manner.ts";
import { failureIn, type HttpAnswer, isTooLong, openaiError } from "./openai-error.ts";
import { Completion, openaiReply } from "./openai-reply.ts";
import { type OpenaiServer, openaiServer } from "./openai-server.ts";

export function openaiEngine(env: NodeJS.ProcessEnv): Engine {
  const server = openaiServer(env);
  const manners = new Map<string, Manner>();
  return async function ask(request, signal) {
    // Local servers use the schema only as a grammar, so the model would never see its descriptions.
    const system = `${request.instruction}\n\n${replyFormat(request.schema)}`;
    const manner = manners.get(request.model) ?? firstManner(server.host);
    const answer = await post(server, request.step, chatBody(server, manner, request, system), signal).catch(
      (error: unknown) => {
        throw transportError(error, server, env);
      },
    );

    const failure = failureIn(answer);
    const better = failure && mannerAfter(failure, manner);
    if (better) {
      manners.set(request.model, better);
      return ask(request, signal);
    }
    if (failure && isTooLong(failure) && !server.local) {
      return { text: "", stop: "context", detail: "context_length_exceeded", usage: NO_USAGE };
    }
    if (failure) throw openaiError(failure, request, server, env);

    const completion = Completion.safeParse(parseJson(answer.body)).data;
    if (!completion) {
      const message = `${server.host} did not send a chat completion: ${quoteSafely(answer.body, env)}`;
      throw new EngineError("transient", message, { maybeBilled: true });
    }
    const read = completion.usage?.prompt_tokens ?? 0;
    if ((server.local || completion.system_fingerprint === "fp_ollama") && inputWasCut(system + request.input, read)) {
      const message = `${server.host} cut the input to ${read} tokens to fit the model's context.\n${RAISE_THE_CONTEXT}`;
      throw new EngineError("needs-user", message, { maybeBilled: true });
    }
    return openaiReply(completion, server.isOpenRouter);
  };
}

function chatBody(server: OpenaiServer, manner: Manner, request: ModelRequest, system: string): object {
  const { model, input, effort, maxOutputTokens, maxPrice } = request;
  const schema = manner.takesMinItems ? request.schema : withoutMinItems(request.schema);
  const routing = {
    require_parameters: true,
    max_price: maxPrice && { prompt: maxPrice.input, completion: maxPrice.output },
  };
  return {
    model,
    messages: [
      { role: "system", content: system },
      { role: "user", content: input },
    ],
    response_format: { type: "json_schema", json_schema: { name: "answer", schema, strict: true } },
    [manner.limitName]: Math.min(maxOutputTokens, manner.mostOutput),
    reasoning_effort: manner.takesEffort ? effort : undefined,
    stream: false,
    provider: server.isOpenRouter ? routing : undefined,
  };
}

/** Follows no redirect, which would hand the docs to a host that the user was not told of. */
async function post(server: OpenaiServer, step: string, body: object, signal: AbortSignal): Promise<HttpAnswer> {
  const response = await send(server.url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      authorization: server.authorization,
      [STEP_HEADER]: encodeURI(step),
    },
    body: JSON.stringify(body),
    dispatcher: server.dispatcher,
    signal,
  });
  return { status: response.statusCode, headers: response.headers, body: await response.body.text() };
}

function transportError(error: unknown, server: OpenaiServer, env: NodeJS.ProcessEnv): EngineError {
  if (error instanceof errors.ResponseExceededMaxSizeError) {
    const message = `${server.host} sent more than ${MAX_RESPONSE_BYTES / 1024 / 1024} MB in one reply.`;
    return new EngineError("transient", message, { maybeBilled: true });
  }
  if (server.local && neverConnected(error)) {
    return new EngineError(
      "needs-user",
      `Nothing answers at ${server.host}. Start the model server, or correct OPENAI_BASE_URL.`,
    );
  }
  return connectionError(server.host, error, env);
}

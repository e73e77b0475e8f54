import type { BedrockRuntimeClientResolvedConfig } from "@aws-sdk/client-bedrock-runtime";
import { proxySettings } from "@coursewright/contracts";
import { request as send } from "undici";
import { dispatchers } from "../dispatcher.ts";

export type ProxyHandler = Pick<BedrockRuntimeClientResolvedConfig["requestHandler"], "handle">;

/** The SDK's own HTTP/2 handler can use no proxy. Where one is set, this sends over HTTP/1.1, which Converse also speaks. */
export function proxyHandler(env: NodeJS.ProcessEnv): ProxyHandler | undefined {
  if (!proxySettings(env)) return undefined;
  const dispatcherFor = dispatchers(env);
  return {
    async handle({ protocol, hostname, port, method, path, query, headers, body }, options) {
      const url = new URL(`${protocol}//${hostname}${port ? `:${port}` : ""}${path}`);
      const signal = (options as { abortSignal?: AbortSignal } | undefined)?.abortSignal;
      const answer = await send(url, { method, query, headers, body, dispatcher: dispatcherFor(url), signal });
      return { response: { statusCode: answer.statusCode, headers: answer.headers, body: answer.body } };
    },
  };
}

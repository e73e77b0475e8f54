import { unescape as decode } from "node:querystring";
import type { Dispatcher } from "undici";
import { dispatchers } from "../dispatcher.ts";
import { EngineError } from "../engine.ts";
import { isLocalHost } from "../is-local-host.ts";
import { keySetting, urlSetting } from "../settings.ts";

export interface OpenaiServer {
  /** The chat completions endpoint. It may hold a key, so messages name `host`. */
  url: URL;
  host: string;
  authorization: string | undefined;
  local: boolean;
  dispatcher: Dispatcher;
  isOpenRouter: boolean;
}

export function openaiServer(env: NodeJS.ProcessEnv): OpenaiServer {
  const url = urlSetting(env, "OPENAI_BASE_URL");
  if (!url) {
    throw new EngineError(
      "needs-user",
      "No model server is set. Put its address in OPENAI_BASE_URL, such as http://localhost:11434/v1 for Ollama.",
    );
  }
  const key = keySetting(env, "OPENAI_API_KEY");
  const atOpenRouter = url.hostname === "openrouter.ai";
  if (atOpenRouter && !key) {
    throw new EngineError(
      "needs-user",
      "No OpenRouter key is set. Put one from https://openrouter.ai/keys in OPENAI_API_KEY.",
    );
  }
  const login = url.username && `Basic ${Buffer.from(decode(`${url.username}:${url.password}`)).toString("base64")}`;
  const base = url.pathname.replace(/(\/chat\/completions)?\/*$/, "") || (atOpenRouter ? "/api/v1" : "/v1");
  return {
    url: new URL(`${url.origin}${base}/chat/completions${url.search}`),
    host: url.host,
    authorization: key ? `Bearer ${key}` : login || undefined,
    local: isLocalHost(url),
    dispatcher: dispatchers(env)(url),
    // The key gives it away behind a gateway.
    isOpenRouter: atOpenRouter || key?.startsWith("sk-or-") === true,
  };
}

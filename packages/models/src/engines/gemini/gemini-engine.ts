import { NO_USAGE } from "@coursewright/contracts";
import { ApiError, type Fetch, GoogleGenAI, ThinkingLevel } from "@google/genai";
import { fetch, type RequestInit } from "undici";
import { connectionError } from "../connection-error.ts";
import { dispatchers } from "../dispatcher.ts";
import { type Engine, EngineError, STEP_HEADER } from "../engine.ts";
import { keySetting, urlSetting } from "../settings.ts";
import { geminiError, isTooLong } from "./gemini-error.ts";
import { geminiReply } from "./gemini-reply.ts";

const LEVELS = { low: ThinkingLevel.LOW, medium: ThinkingLevel.MEDIUM };
/** These reject a thinking level. */
const WITHOUT_LEVELS = /(^|\/)(gemini-[12]\.|gemma)/;

export function geminiEngine(env: NodeJS.ProcessEnv): Engine {
  const apiKey = keySetting(env, "GOOGLE_API_KEY") ?? keySetting(env, "GEMINI_API_KEY");
  if (!apiKey) {
    throw new EngineError(
      "needs-user",
      "No Gemini key is set. Put one from https://aistudio.google.com/apikey in GEMINI_API_KEY.",
    );
  }
  // Whatever is left out here, the SDK takes from the process's environment. It retries only if given `retryOptions`.
  const baseUrl = urlSetting(env, "GOOGLE_GEMINI_BASE_URL")?.href ?? "https://generativelanguage.googleapis.com/";
  const dispatcher = dispatchers(env)(new URL(baseUrl));
  const send = (url: string, init: RequestInit) => fetch(url, { ...init, dispatcher });
  const httpOptions = { baseUrl, fetch: send as unknown as Fetch };
  const client = new GoogleGenAI({ apiKey, vertexai: false, apiVersion: "v1beta", httpOptions });

  return async (request, signal) => {
    if (!/^[\w/-]+(\.[\w-]+)*$/.test(request.model)) {
      throw new EngineError(
        "needs-user",
        `"${request.model}" is not the id of a Gemini model. Choose another with ${request.modelSetting}.`,
      );
    }
    try {
      const response = await client.models.generateContent({
        model: request.model,
        contents: [{ role: "user", parts: [{ text: request.input }] }],
        config: {
          systemInstruction: request.instruction.trim() ? request.instruction : undefined,
          responseMimeType: "application/json",
          responseJsonSchema: request.schema,
          maxOutputTokens: request.maxOutputTokens,
          thinkingConfig: WITHOUT_LEVELS.test(request.model) ? undefined : { thinkingLevel: LEVELS[request.effort] },
          automaticContinuation: false,
          abortSignal: signal,
          httpOptions: { headers: { [STEP_HEADER]: encodeURI(request.step) } },
        },
      });
      return geminiReply(response);
    } catch (error) {
      if (error instanceof EngineError) throw error;
      if (!(error instanceof ApiError)) throw connectionError("Gemini", error, env);
      if (isTooLong(error)) return { text: "", stop: "context", detail: "INVALID_ARGUMENT", usage: NO_USAGE };
      throw geminiError(error, request, env);
    }
  };
}

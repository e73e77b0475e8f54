import { awsProfile, awsRegion } from "./aws-profile.ts";
import { isLocalHost } from "./is-local-host.ts";
import type { EngineName } from "./open-engine.ts";
import { setting } from "./settings.ts";

export interface Destination {
  /** Completes "Your docs will be sent to …". */
  provider: string;
  /** True for an OpenAI-compatible server on this machine or a private network. */
  local: boolean;
}

const PROFILE_SOURCES = [
  "aws_access_key_id",
  "credential_process",
  "login_session",
  "role_arn",
  "sso_session",
  "sso_start_url",
];

export function hasGeminiKey(env: NodeJS.ProcessEnv): boolean {
  return (setting(env, "GOOGLE_API_KEY") ?? setting(env, "GEMINI_API_KEY")) !== undefined;
}

/** An EC2 instance's role is not found, as only the network could tell of it. It works once `bedrock` is named. */
export function hasAwsCredentials(env: NodeJS.ProcessEnv): boolean {
  const has = (...names: string[]): boolean => names.every((name) => setting(env, name) !== undefined);
  if (has("AWS_BEARER_TOKEN_BEDROCK") || has("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")) return true;
  if (has("AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_ROLE_ARN")) return true;
  if (has("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI") || has("AWS_CONTAINER_CREDENTIALS_FULL_URI")) return true;
  const { values } = awsProfile(env);
  return PROFILE_SOURCES.some((source) => values.has(source));
}

export function describeDestination(name: EngineName, env: NodeJS.ProcessEnv): Destination {
  const address = (variable: string): URL | null => {
    const url = URL.parse(setting(env, variable) ?? "");
    return url?.host ? url : null;
  };
  const hosted = (provider: string, detour: URL | null): Destination => ({
    provider: detour ? `${provider}, through ${detour.host}` : provider,
    local: false,
  });
  switch (name) {
    case "gemini":
      return hosted("Google (Gemini API)", address("GOOGLE_GEMINI_BASE_URL"));
    case "bedrock":
      return hosted(
        `Amazon Bedrock (${awsRegion(env)})`,
        address("AWS_ENDPOINT_URL_BEDROCK_RUNTIME") ?? address("AWS_ENDPOINT_URL"),
      );
    case "openai":
      return describeServer(address("OPENAI_BASE_URL"));
    case "command":
      return hosted("the program in LEARN_MODEL_COMMAND, and any service that it calls", null);
  }
}

function describeServer(url: URL | null): Destination {
  if (!url) return { provider: "the server in OPENAI_BASE_URL", local: false };
  if (isLocalHost(url))
    return { provider: `the server at ${url.host}, and any provider that it passes them to`, local: true };
  if (url.hostname === "openrouter.ai") return { provider: "OpenRouter, and the provider that it picks", local: false };
  return { provider: `the server at ${url.host}`, local: false };
}

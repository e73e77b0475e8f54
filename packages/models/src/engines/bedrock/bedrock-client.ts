import { BedrockRuntimeClient, type BedrockRuntimeClientConfig } from "@aws-sdk/client-bedrock-runtime";
import { defaultProvider } from "@aws-sdk/credential-provider-node";
import { messageOf } from "@coursewright/contracts";
import { awsProfile, awsRegion } from "../aws-profile.ts";
import { connectionError, neverConnected } from "../connection-error.ts";
import { EngineError } from "../engine.ts";
import { hasAwsCredentials } from "../find-credentials.ts";
import { isLocalHost } from "../is-local-host.ts";
import { quoteSafely } from "../redact-secrets.ts";
import { keySetting, setting, urlSetting } from "../settings.ts";
import { needsUser } from "../status-error.ts";
import { type ProxyHandler, proxyHandler } from "./proxy-handler.ts";

const SIGN_IN = "Run aws configure or aws sso login, or put a Bedrock API key in AWS_BEARER_TOKEN_BEDROCK.";

export function bedrockClient(env: NodeJS.ProcessEnv): BedrockRuntimeClient {
  const region = awsRegion(env);
  if (!/^[a-z]+(-[a-z]+)+-\d+$/.test(region)) {
    throw new EngineError("needs-user", `"${region}" is not an AWS region. Set AWS_REGION to one such as us-east-1.`);
  }
  const endpoint = urlSetting(env, "AWS_ENDPOINT_URL_BEDROCK_RUNTIME") ?? urlSetting(env, "AWS_ENDPOINT_URL");
  const proxied = proxyHandler(env);
  // Left unset, the SDK ends a connection after 300 silent seconds, and Converse is silent until the model is done.
  const direct = { disableConcurrentStreams: true, sessionTimeout: 0 };
  return new BedrockRuntimeClient({
    region,
    endpoint: endpoint?.href,
    maxAttempts: 1,
    retryMode: "standard",
    // "auto" would ask the instance metadata service where it is running.
    defaultsMode: "legacy",
    requestHandler: proxied && !(endpoint && isLocalHost(endpoint)) ? proxied : direct,
    ...authentication(env, proxied),
  });
}

/** The scheme is always named, because the SDK picks bearer tokens whenever their variable exists, even empty. */
function authentication(env: NodeJS.ProcessEnv, proxied: ProxyHandler | undefined): BedrockRuntimeClientConfig {
  const token = keySetting(env, "AWS_BEARER_TOKEN_BEDROCK");
  if (token) return { authSchemePreference: ["httpBearerAuth"], token: { token } };

  const accessKeyId = keySetting(env, "AWS_ACCESS_KEY_ID");
  const secretAccessKey = keySetting(env, "AWS_SECRET_ACCESS_KEY");
  const credentials =
    accessKeyId && secretAccessKey
      ? { accessKeyId, secretAccessKey, sessionToken: keySetting(env, "AWS_SESSION_TOKEN") }
      : credentialChain(env, proxied);
  return { authSchemePreference: ["sigv4"], credentials };
}

function credentialChain(
  env: NodeJS.ProcessEnv,
  proxied: ProxyHandler | undefined,
): BedrockRuntimeClientConfig["credentials"] {
  // An EC2 instance's role shows only at the first call, so an absence is certain only where that source is off.
  if (!hasAwsCredentials(env) && (setting(env, "AWS_EC2_METADATA_DISABLED") ?? "false") !== "false") {
    throw new EngineError("needs-user", `No AWS credentials are set. ${SIGN_IN}`);
  }
  const { configFile, credentialsFile } = awsProfile(env);
  const chain = defaultProvider({
    profile: setting(env, "AWS_PROFILE"),
    configFilepath: configFile,
    filepath: credentialsFile,
    ignoreCache: true,
    // For signing in and taking on a role.
    clientConfig: proxied && { requestHandler: proxied },
  });
  return async (properties) => {
    try {
      return await chain(properties);
    } catch (error) {
      if (neverConnected(error)) throw connectionError("the AWS sign-in service", error, env);
      throw needsUser("No working AWS credentials were found", quoteSafely(messageOf(error), env), SIGN_IN);
    }
  };
}

import { devNull } from "node:os";
import { inHome } from "../local/home.ts";

type Env = NodeJS.ProcessEnv;

const OF_A_CLOUD = /^(AWS|AMAZON|BOTO|EC2|GOOGLE|GCLOUD|CLOUDSDK|ARM|AZURE)_/i;

/** An environment in which no SDK of the three big clouds finds an account: not in a variable, a file or an instance. */
export function withoutAccounts(env: Env): Env {
  const region = env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1";
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !OF_A_CLOUD.test(name))),
    AWS_ACCESS_KEY_ID: "learn-lab",
    AWS_SECRET_ACCESS_KEY: "learn-lab",
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_CONFIG_FILE: devNull,
    BOTO_CONFIG: devNull,
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_REGION: region,
    AWS_DEFAULT_REGION: region,
    GOOGLE_APPLICATION_CREDENTIALS: devNull,
    CLOUDSDK_CONFIG: inHome("lab", "gcloud"),
    AZURE_CONFIG_DIR: inHome("lab", "azure"),
  };
}

/**
 * SDKs put the account id before S3 Control's host name, and many systems cannot resolve `123456789012.localhost`.
 * Through a proxy nothing is resolved, so the lab is also the proxy for plain HTTP.
 */
export function labEnv(env: Env, port: number): Env {
  const endpoint = `http://127.0.0.1:${port}`;
  const direct = (env.NO_PROXY ?? env.no_proxy ?? "")
    .split(/[\s,]+/)
    .filter((host) => !/^$|^\*$|localhost$/.test(host));
  return {
    ...withoutAccounts(env),
    LEARN_LAB: "1",
    AWS_ENDPOINT_URL: endpoint,
    AWS_ENDPOINT_URL_S3_CONTROL: `http://localhost:${port}`,
    HTTP_PROXY: endpoint,
    NO_PROXY: [...direct, "127.0.0.1"].join(","),
  };
}

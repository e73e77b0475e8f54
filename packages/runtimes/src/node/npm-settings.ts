import { join } from "node:path";
import type { Env } from "../job.ts";
import type { CarrySettings } from "../libraries.ts";

/** The settings that say how to reach a registry. The others may name paths that a container lacks. */
const REGISTRY_KEY =
  /^(registry|@[^:]+:registry|\/\/.+:(_auth|_authToken|_password|username)|(https-)?proxy|noproxy|strict-ssl|ca(\[\])?|fetch-[a-z-]+)$/;

function npmVariable(env: Env, key: string): string | undefined {
  return env[`npm_config_${key}`] ?? env[`NPM_CONFIG_${key.toUpperCase()}`];
}

/** Carries the user's registry, proxy, login and certificates from .npmrc and the environment into a container. */
export const npmSettings: CarrySettings = async (env, home, contentOf) => {
  const npmrc = await contentOf(npmVariable(env, "userconfig") ?? (env.HOME && join(env.HOME, ".npmrc")));
  const lines = npmrc.replace(/\$\{(\w+)\??\}/g, (_, name: string) => env[name] ?? "").split(/\r?\n/);
  const kept = lines.filter((line) => REGISTRY_KEY.test(line.replace(/=.*/, "").trim()));

  const variables: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    const key = /^npm_config_(.+)/i.exec(name)?.[1] ?? "";
    const wanted = REGISTRY_KEY.test(key) || REGISTRY_KEY.test(key.toLowerCase().replaceAll("_", "-"));
    if (value && (wanted || /^(https?|no)_proxy$/i.test(name))) variables[name] = value;
  }

  const cafile = npmVariable(env, "cafile") ?? /^\s*cafile\s*=\s*"?(.*?)"?\s*$/m.exec(lines.join("\n"))?.[1];
  const certificates = (await Promise.all([cafile, env.NODE_EXTRA_CA_CERTS].map(contentOf))).join("\n").trim();
  const files = [{ path: ".npmrc", content: `${kept.join("\n")}\n` }];
  if (certificates) {
    files.push({ path: "certificates.pem", content: `${certificates}\n` });
    variables.NODE_EXTRA_CA_CERTS = `${home}/certificates.pem`;
  }
  return { files, env: variables };
};

import { join } from "node:path";
import type { Env } from "../job.ts";
import { type CarrySettings, networkVariables } from "../libraries.ts";

const KEYS = ["index-url", "extra-index-url", "find-links", "no-index", "trusted-host", "proxy", "timeout", "cert"];

function variableOf(key: string): string {
  return `PIP_${key.toUpperCase().replaceAll("-", "_")}`;
}

/** In pip's own order: a later file overrules an earlier one. */
function configFiles({ HOME, XDG_CONFIG_HOME, PIP_CONFIG_FILE }: Env): (string | undefined)[] {
  if (PIP_CONFIG_FILE === "/dev/null") return [];
  const user = HOME
    ? [join(HOME, ".pip/pip.conf"), join(XDG_CONFIG_HOME ?? join(HOME, ".config"), "pip/pip.conf")]
    : [];
  return ["/etc/xdg/pip/pip.conf", "/etc/pip.conf", ...user, PIP_CONFIG_FILE];
}

/** Carries the user's indexes, local wheel folders, proxy and certificates from pip.conf and the environment. */
export const pipSettings: CarrySettings = async (env, home, contentOf) => {
  const settings: Record<string, string> = {};
  for (const config of await Promise.all(configFiles(env).map(contentOf))) {
    const unfolded = config.replace(/\r?\n[ \t]+/g, " ");
    for (const [, key = "", value = ""] of unfolded.matchAll(/^([\w-]+)[ \t]*[=:](.*)$/gm)) {
      if (KEYS.includes(key.replaceAll("_", "-"))) settings[variableOf(key)] = value.trim();
    }
  }
  const fromEnv = networkVariables(env, new RegExp(`^(${KEYS.map(variableOf).join("|")})$`));
  const { PIP_CERT, ...variables } = { ...settings, ...fromEnv };
  const certificates = await contentOf(PIP_CERT);
  const places = [variables.PIP_INDEX_URL, variables.PIP_EXTRA_INDEX_URL, variables.PIP_FIND_LINKS].join(" ");
  return {
    files: certificates ? [{ path: "certificates.pem", content: certificates }] : [],
    env: certificates ? { ...variables, PIP_CERT: `${home}/certificates.pem` } : variables,
    folders: places.split(/\s+/).map((place) => place.replace(/^file:\/\//, "")),
  };
};

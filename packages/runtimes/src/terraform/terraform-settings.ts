import { join } from "node:path";
import { type CarrySettings, networkVariables } from "../libraries.ts";
import { blocksOf, stringAttribute } from "./hcl.ts";

/** Carries the user's mirrors, registry tokens and proxy into a container. */
export const terraformSettings: CarrySettings = async (env, _, read) => {
  const config = await read(env.TF_CLI_CONFIG_FILE || (env.HOME && join(env.HOME, ".terraformrc")));
  return {
    files: [{ path: ".terraformrc", content: config.replace(/^\s*plugin_cache_dir\s*=.*$/gm, "") }],
    env: networkVariables(env, /^TF_(TOKEN_|REGISTRY_)/),
    folders: blocksOf(config, "provider_installation")
      .flatMap(({ body }) => blocksOf(body, "filesystem_mirror"))
      .map(({ body }) => stringAttribute(body, "path") ?? ""),
  };
};

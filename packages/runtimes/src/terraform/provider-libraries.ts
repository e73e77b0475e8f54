import type { SourceFile } from "@coursewright/contracts";
import { byName, type Libraries, leastOf, type Use } from "../libraries.ts";
import type { Tool } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";
import { providerSources, requirements } from "./providers.ts";
import { terraformFailure } from "./terraform-failure.ts";
import { terraformSettings } from "./terraform-settings.ts";
import { admits } from "./version-constraint.ts";

export const TERRAFORM: Tool = { name: "terraform", label: "Terraform", version: "1.15" };

/** Terraform names a release only by installing it. With the cache, the install proper does not fetch it again. */
const INIT = `unset TF_CLI_ARGS TF_CLI_ARGS_init TF_LOG TF_WORKSPACE
export TF_PLUGIN_CACHE_DIR="$DOWNLOADS/terraform" TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE=1
mkdir -p "$TF_PLUGIN_CACHE_DIR"
CHECKPOINT_DISABLE=1 TF_DATA_DIR=data terraform init -backend=false -input=false -no-color >&2 || exit`;

function requiring(providers: { source: string; version?: string }[]): string {
  const named = providers.map((provider, index) => [`p${index}`, provider]);
  return JSON.stringify({ terraform: { required_providers: Object.fromEntries(named) } });
}

/**
 * Each gets its newest, or the one asked for if that is of the same major. One that is a major behind gets the newest
 * too, which the runtime then reports.
 */
function usedBy(files: SourceFile[]): Use[] {
  return providerSources(files).map((name) => ({
    name,
    version([newest]) {
      const constraint = requirements(files).find(({ source }) => source === name)?.constraint ?? "";
      const asked = leastOf(constraint);
      const isNewestFit = newest && (admits(constraint, newest) || asked.split(".")[0] !== newest.split(".")[0]);
      return isNewestFit ? newest : asked;
    },
  }));
}

export const providers: Libraries = {
  name: /^[a-z0-9][a-z0-9-]*\/[a-z0-9][a-z0-9-]*$/,
  version: /^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$/,
  example: "a Terraform provider, such as hashicorp/aws 6.0.0",
  tools: [TERRAFORM],
  releases: {
    script: (source) =>
      `printf %s ${shellWord(requiring([{ source }]))} >providers.tf.json\n${INIT}\ncat .terraform.lock.hcl`,
    read: (output) => /^\s*version\s*= "(.*)"/m.exec(output)?.slice(1) ?? [],
  },
  manifest: (packages) => [
    {
      path: "providers.tf.json",
      content: requiring(byName(packages).map(([source, version]) => ({ source, version }))),
    },
  ],
  // A mirror or a cache is installed as links, whose targets a sandbox cannot see. Hard links spare a large copy.
  install: `${INIT}
{ [ -z "$(find -L data/providers ! -perm -004)" ] && cp -RLl data/providers providers; } ||
  { rm -rf providers && cp -RL data/providers providers && chmod -R a+rX providers; } && rm -rf data`,
  settings: terraformSettings,
  failure: terraformFailure,
  usedBy,
};

/** Shell lines after which `terraform` finds the course's providers, and looks for nothing on the network. */
export const TERRAFORM_SETUP = `
export TF_CLI_CONFIG_FILE="$HOME/.terraformrc" CHECKPOINT_DISABLE=1
export GOMAXPROCS=2 PLUGIN_UNIX_SOCKET_DIR=/tmp AWS_EC2_METADATA_DISABLED=true
printf 'provider_installation {\\n  filesystem_mirror {\\n    path = "%s"\\n  }\\n}\\n' "$PACKAGES/providers" >"$TF_CLI_CONFIG_FILE"
`;

/** For a job, where nobody is there to answer. */
export const UNATTENDED = "export TF_IN_AUTOMATION=1 TF_INPUT=0\n";

/** With no checksums in the lock file, Terraform does not read a provider of a gigabyte a second time. */
export const DROP_CHECKSUMS = `{ [ ! -f .terraform.lock.hcl ] || { sed '/hashes = \\[/,/]/d' .terraform.lock.hcl >.lock && mv .lock .terraform.lock.hcl; }; }`;

/** Drops the ids and times that Terraform makes up on each run. */
export function steadyTerraform(text: string): string {
  return text
    .replace(/\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g, "(id)")
    .replace(/^.*: Still \w+\.\.\. \[.*elapsed\]\n/gm, "")
    .replace(/( complete) after \w+/g, "$1")
    .replace(/ \[id=[^\]\n]*\]/g, "");
}

/** A mock provider fills in each unknown string with eight random characters. */
export function withoutMockValues(text: string, source: string): string {
  return text.replace(/"([a-z0-9]{8})"/g, (quoted, value: string) =>
    source.includes(value) ? quoted : "(a mock value)",
  );
}

import type { SourceFile, Toolchain } from "@coursewright/contracts";
import { blocksOf } from "../terraform/hcl.ts";
import { cloudUses, configurationOf } from "../terraform/providers.ts";
import { terraformProblems } from "../terraform/terraform-problems.ts";

const CALLS_CLOUD = /\bterraform(\s+-chdir=\S+)?\s+(plan|apply|destroy|import|refresh)\b/;
const AWS_CLI = /(^|[;&|(])\s*aws\s+[a-z-]/m;
const HERE_DOCUMENT = /<<-?\s*['"]?(\w+)['"]?.*\n([\s\S]*?)^\s*\1$/gm;

/** Scripts often write their configuration, so that counts as a file too. */
function writtenConfiguration(scripts: SourceFile[]): SourceFile[] {
  return scripts.flatMap(({ path, content }) =>
    [...content.matchAll(HERE_DOCUMENT)].map(([, , text = ""]) => ({ path: `${path}'s main.tf`, content: text })),
  );
}

function* cloudProblems(scripts: SourceFile[], files: SourceFile[]): Generator<string> {
  const [cloud] = cloudUses(files);
  for (const { path, content } of scripts) {
    const code = content.replace(/^\s*#.*/gm, "");
    const command = CALLS_CLOUD.exec(code)?.[2];
    if (cloud && command) {
      yield `${path} runs terraform ${command} on a real ${cloud.name} account. Use terraform_data, or a test with mock_provider.`;
    }
    if (AWS_CLI.test(code)) yield `${path} runs the aws command, which needs a real account. Do without it.`;
  }
  for (const { path, content } of configurationOf(files)) {
    const settings = blocksOf(content, "terraform").flatMap(({ body }) => blocksOf(body));
    const remote = settings.some(
      ({ type, labels }) => type === "cloud" || (type === "backend" && labels[0] !== "local"),
    );
    if (remote) yield `${path} keeps its state in a real account. Use the local backend.`;
  }
}

/** The machine's own may be within reach, and another machine may have none. */
function* unnamedTools(scripts: SourceFile[], { tools, packages }: Toolchain): Generator<string> {
  const code = scripts.map(({ content }) => content.replace(/^\s*#.*/gm, "")).join("\n");
  for (const tool of tools ? ["git", ...(Object.keys(packages).length > 0 ? [] : ["terraform"])] : []) {
    if (tools && !(tool in tools) && new RegExp(`(^|[(;|&])\\s*${tool} `, "m").test(code)) {
      yield `A script runs ${tool}, which is not one of the exercise's tools.`;
    }
  }
}

export function commandProblems(given: SourceFile[], toolchain?: Toolchain): string[] {
  const scripts = given.filter(({ path }) => path.endsWith(".sh"));
  const files = [...given, ...writtenConfiguration(scripts)];
  const unnamed = toolchain ? unnamedTools(scripts, toolchain) : [];
  return [...new Set([...terraformProblems(files, toolchain), ...cloudProblems(scripts, files), ...unnamed])];
}

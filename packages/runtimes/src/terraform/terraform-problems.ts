import type { SourceFile, Toolchain } from "@coursewright/contracts";
import { blocksOf, stringAttribute, withoutComments } from "./hcl.ts";
import { cloudUses, configurationOf, isCloud, mockBlock, providerSources, requirements } from "./providers.ts";
import { admits } from "./version-constraint.ts";

const EMULATOR =
  /\bAWS_ENDPOINT_URL\w*=|--endpoint-url\b|\b(tflocal|awslocal|moto_server)\b|localstack\.cloud|(localhost|127\.0\.0\.1|localstack):4566\b/;
const NO_EMULATOR = "Remove it: no emulator runs in an exercise, and `learn lab` sets its own endpoint.";

export function isTerraformTest(path: string): boolean {
  return /[^/]\.tftest\.hcl$/.test(path);
}

/** The tests that would reach a real cloud account. */
export function unmockedProviders(files: SourceFile[]): string[] {
  const uses = cloudUses(files);
  return files
    .filter(({ path }) => isTerraformTest(path))
    .flatMap(({ path, content }) => {
      const mocks = blocksOf(content, "mock_provider");
      const runs = blocksOf(content, "run");
      // A run may hand an aliased mock to the configuration under any name.
      const allRunsMap = runs.every(({ body }) => blocksOf(body, "providers").length > 0);
      const missing = uses.filter(
        ({ name, alias }) =>
          runs.length > 0 &&
          !mocks.some(
            ({ labels, body }) => labels[0] === name && (allRunsMap || stringAttribute(body, "alias") === alias),
          ),
      );
      const real = blocksOf(content, "provider").flatMap(({ labels: [name = ""] }) => (isCloud(name) ? [name] : []));
      return [
        ...missing.map((use) => `${path} would use a real ${use.name} account. Add ${mockBlock(use)} to it.`),
        ...real.map((name) => `${path} sets up the real ${name} provider. Use mock_provider instead.`),
      ];
    });
}

function* pinProblems(files: SourceFile[], { packages }: Toolchain): Generator<string> {
  for (const source of providerSources(files)) {
    if (!Object.hasOwn(packages, source))
      yield `The provider ${source} is not one of the course's packages. Do without it.`;
  }
  for (const { path, source, constraint } of requirements(files)) {
    const pinned = packages[source];
    if (!pinned || !constraint || admits(constraint, pinned)) continue;
    yield `${path} asks for ${source} "${constraint}", which excludes the course's ${pinned}. Write "~> ${pinned.split(".", 2).join(".")}".`;
  }
}

function* targetProblems(files: SourceFile[]): Generator<string> {
  for (const { path, content } of files) {
    const code = path.endsWith(".sh") ? content.replace(/^\s*#.*/gm, "") : withoutComments(content);
    if (/\.(tf|tfvars|hcl|sh)$/.test(path) && EMULATOR.test(code))
      yield `${path} points at an emulator. ${NO_EMULATOR}`;
  }
  for (const { path, content } of configurationOf(files)) {
    for (const { labels, body } of blocksOf(content, "provider")) {
      if (labels[0] !== "aws") continue;
      if (blocksOf(body, "endpoints").length > 0) yield `${path} points at an emulator. ${NO_EMULATOR}`;
      const setting = /\b(profile|access_key|secret_key|shared_credentials_files)\s*=/.exec(body)?.[1];
      if (setting) yield `${path} sets ${setting}, which points at a real AWS account. Remove it.`;
    }
  }
}

/** What is wrong with the Terraform files of any exercise. Without a toolchain, pins are not checked. */
export function terraformProblems(files: SourceFile[], toolchain?: Toolchain): string[] {
  const pins = toolchain ? pinProblems(files, toolchain) : [];
  return [...new Set([...unmockedProviders(files), ...pins, ...targetProblems(files)])];
}

import type { SourceFile } from "@coursewright/contracts";
import { type Block, blocksOf, stringAttribute } from "./hcl.ts";

/** Providers that work on this machine alone. Any other is taken to call a service. */
const LOCAL = new Set(["terraform", "random", "local", "null", "time", "tls", "archive", "cloudinit", "external"]);

export interface Requirement {
  path: string;
  name: string;
  /** Such as hashicorp/aws. */
  source: string;
  constraint: string | undefined;
}

export function isCloud(name: string): boolean {
  return !LOCAL.has(name);
}

export function configurationOf(files: SourceFile[]): SourceFile[] {
  return files.filter(({ path }) => path.endsWith(".tf"));
}

export function requirements(files: SourceFile[]): Requirement[] {
  return configurationOf(files).flatMap(({ path, content }) =>
    blocksOf(content, "terraform")
      .flatMap(({ body }) => blocksOf(body, "required_providers"))
      .flatMap(({ body }) => blocksOf(body))
      .map(({ type: name, body }) => ({
        path,
        name,
        source: (stringAttribute(body, "source") ?? `hashicorp/${name}`).toLowerCase().split("/").slice(-2).join("/"),
        constraint: stringAttribute(body, "version"),
      })),
  );
}

function providerOf({ type, labels: [label = ""], body }: Block): string[] {
  if (type === "provider") return [label];
  if (!["resource", "data", "ephemeral"].includes(type)) return [];
  return [/^\s*provider\s*=\s*([\w-]+)/m.exec(body)?.[1] ?? label.replace(/_.*/, "")];
}

/** The local names of the providers that the configuration sets up or has resources of. */
export function providerNames(files: SourceFile[]): string[] {
  const names = configurationOf(files).flatMap(({ content }) => blocksOf(content).flatMap(providerOf));
  return [...new Set(names)].filter((name) => name !== "terraform" && /^[\w-]+$/.test(name)).sort();
}

/** Every provider that `terraform init` would install for these files, such as hashicorp/aws. */
export function providerSources(files: SourceFile[]): string[] {
  const required = requirements(files);
  const implied = providerNames(files).filter((name) => !required.some((entry) => entry.name === name));
  const sources = [...required.map(({ source }) => source), ...implied.map((name) => `hashicorp/${name}`)];
  return [...new Set(sources)].filter((source) => source !== "builtin/terraform").sort();
}

export interface ProviderUse {
  name: string;
  alias: string | undefined;
}

/** Each configuration of a cloud provider, all of which a test must mock. */
export function cloudUses(files: SourceFile[]): ProviderUse[] {
  const blocks = configurationOf(files).flatMap(({ content }) => blocksOf(content));
  return providerNames(files)
    .filter(isCloud)
    .flatMap((name) => {
      const own = blocks.filter((block) => providerOf(block).includes(name));
      const aliases = own.filter(({ type }) => type === "provider").map(({ body }) => stringAttribute(body, "alias"));
      const usesDefault = own.some(
        ({ type, body }) => type !== "provider" && !/^\s*provider\s*=\s*[\w-]+\./m.test(body),
      );
      return [...new Set(usesDefault ? [undefined, ...aliases] : aliases)].map((alias) => ({ name, alias }));
    });
}

export function mockBlock({ name, alias }: ProviderUse): string {
  return `mock_provider "${name}" {${alias ? ` alias = "${alias}" ` : ""}}`;
}

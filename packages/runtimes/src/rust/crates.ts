import { join } from "node:path";
import type { SourceFile } from "@coursewright/contracts";
import { parse } from "smol-toml";
import { z } from "zod";
import { fetchFailure } from "../fetch-failure.ts";
import type { Packages } from "../job.ts";
import { byName, type Libraries, localMirrorsIn, networkVariables, textOf, type Use } from "../libraries.ts";
import type { Tool } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";

export const RUST: Tool = { name: "rust", label: "Rust", version: "1.96" };

const Wanted = z.union([
  z.string().transform((version) => ({ version, features: [] })),
  z.object({ version: z.string().default("*"), features: z.array(z.string()).default([]) }),
]);
const Dependencies = z.record(z.string(), Wanted).catch({});
const Manifest = z.object({
  package: z.object({
    name: z.string().regex(/^[\w-]+$/),
    edition: z
      .string()
      .regex(/^\d{4}$/)
      .catch("2021"),
  }),
  dependencies: Dependencies,
  "dev-dependencies": Dependencies,
});

export function manifestIn(files: SourceFile[]): z.infer<typeof Manifest> | undefined {
  try {
    return Manifest.parse(parse(textOf(files, /^Cargo\.toml$/)));
  } catch {
    return undefined;
  }
}

/** A whole version is meant exactly. A shorter one is a line, as Cargo reads it. */
export function dependencies(packages: Packages): string {
  const lines = byName(packages).map(([written, version]) => {
    const [name, ...features] = written.split(/[[\],]/).filter(Boolean);
    const wanted = JSON.stringify(version.split(".").length > 2 ? `=${version}` : version);
    return `${name} = ${features.length > 0 ? `{ version = ${wanted}, features = ${JSON.stringify(features)} }` : wanted}\n`;
  });
  return `[dependencies]\n${lines.join("")}`;
}

export function packageTable(name = "exercise", edition = "2021"): string {
  return `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "${edition}"\nresolver = "2"\n\n[workspace]\n\n`;
}

function usedBy(files: SourceFile[]): Use[] {
  const manifest = manifestIn(files);
  return Object.entries({ ...manifest?.["dev-dependencies"], ...manifest?.dependencies }).map(
    ([name, { version, features }]) => ({
      name: features.length > 0 ? `${name}[${features.join(",")}]` : name,
      version:
        /(?<==\s*)\d+\.\d+\.\d+|0\.0\.\d+|0\.\d+|\d+/.exec(version.replace(/^[<>]=/, ""))?.[0] ??
        (([newest]) => newest),
    }),
  );
}

/** Cargo then prefers the releases that this compiler can build. */
const FETCHING = `export CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback CARGO_TERM_COLOR=never
mkdir src && : >src/lib.rs && printf %s ${shellWord(packageTable())} | cat - dependencies.toml >Cargo.toml`;

export const crates: Libraries = {
  name: /^[A-Za-z][\w-]*(\[[\w-]+(,[\w-]+)*\])?$/,
  version: /^\d+(\.\d+(\.\d+([-+][\w.+-]+)?)?)?$/,
  example: "a crate, with any features in brackets, such as tokio[full] 1.40.0",
  tools: [RUST],
  releases: {
    script: (name) =>
      `printf %s ${shellWord(dependencies({ [name]: "*" }))} >dependencies.toml\n${FETCHING}\ncargo tree --depth 1 --prefix none --quiet`,
    read: (output) => /\n\S+ v([^\s+]+)/.exec(output)?.slice(1) ?? [],
  },
  manifest: (packages) => [{ path: "dependencies.toml", content: dependencies(packages) }],
  // Vendoring unpacks each crate, and runs no build script.
  install: `${FETCHING}\ncargo vendor --quiet --respect-source-config vendor && chmod -R a+rX vendor`,
  async settings(env, _, read) {
    const content = await read(join(env.CARGO_HOME ?? join(env.HOME ?? "", ".cargo"), "config.toml"));
    const folders = [...content.matchAll(/^\s*(?:directory|local-registry)\s*=\s*"(.*)"/gm)].map(
      ([, path = ""]) => path,
    );
    return {
      files: [{ path: ".cargo/config.toml", content }],
      env: networkVariables(env, /^CARGO_(REGISTR|NET_|HTTP_(PROXY|TIMEOUT))/),
      folders: [...folders, ...localMirrorsIn(content)],
    };
  },
  failure: fetchFailure(
    "Cargo",
    "Cargo's config.toml",
    /no matching package|failed to select a version|does not have (that|these) feature/,
  ),
  usedBy,
};

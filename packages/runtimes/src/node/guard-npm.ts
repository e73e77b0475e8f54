import type { SourceFile } from "@coursewright/contracts";
import { textOf } from "../libraries.ts";

const COMMON_JS = /\brequire\s*\(|\bmodule\.exports\b|^\s*exports\./m;
const ES_MODULE = /^\s*(import\s*[\w{*"']|export\s)/m;

/** The kind of module that every script is, if they agree. */
function moduleTypeOf(files: SourceFile[]): string | undefined {
  const scripts = files.filter(({ path }) => path.endsWith(".js")).map(({ content }) => content);
  if (!scripts.some((code) => ES_MODULE.test(code))) return undefined;
  return scripts.some((code) => COMMON_JS.test(code) && !ES_MODULE.test(code)) ? undefined : "module";
}

function withType(manifest: string, type: string | undefined): string {
  return type && !/"type"\s*:/.test(manifest) ? manifest.replace(/\{(?=\s*")/, `{\n  "type": "${type}",`) : manifest;
}

export function guardNpm(files: SourceFile[]): SourceFile[] {
  const [manifest, npmrc] = [textOf(files, /^package\.json$/), textOf(files, /^\.npmrc$/)];
  if (manifest === "") return [];
  return [
    { path: "package.json", content: withType(manifest, moduleTypeOf(files)) },
    { path: ".npmrc", content: /^\s*ignore-scripts\s*=/m.test(npmrc) ? npmrc : `ignore-scripts=true\n${npmrc}` },
  ];
}

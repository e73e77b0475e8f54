import type { SourceFile } from "@coursewright/contracts";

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

/**
 * The files of a folder that must be written before the learner's own npm, pip or Node is let loose on it. A model chose
 * the packages, so installing one must run none of its code: no install script, and no build from source.
 */
export function forOwnTools(files: SourceFile[]): SourceFile[] {
  const textOf = (path: string): string | undefined => files.find((file) => file.path === path)?.content;
  const [manifest, npmrc = "", requirements] = ["package.json", ".npmrc", "requirements.txt"].map(textOf);
  const wanted: SourceFile[] = [];
  if (manifest !== undefined) {
    wanted.push({ path: "package.json", content: withType(manifest, moduleTypeOf(files)) });
    if (!/^\s*ignore-scripts\s*=/m.test(npmrc))
      wanted.push({ path: ".npmrc", content: `ignore-scripts=true\n${npmrc}` });
  }
  if (requirements !== undefined && !/^--only-binary/m.test(requirements)) {
    wanted.push({ path: "requirements.txt", content: `--only-binary=:all:\n${requirements}` });
  }
  return wanted.filter(({ path, content }) => content !== textOf(path));
}

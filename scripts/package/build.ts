// Makes dist/, which is what gets installed. Node refuses TypeScript under node_modules, so each workspace is compiled
// file by file and laid out as a package, beside the very versions of the libraries that the tests ran with.
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LANGUAGES } from "@coursewright/runtimes";
import { webAssets } from "@coursewright/web";
import { compileWorkspace } from "./compile-workspace.ts";
import { filesIn } from "./files-in.ts";
import { type Lock, neededBy } from "./needed-by.ts";

const root = join(import.meta.dirname, "../..");
const dist = join(root, "dist");
const CLI = "apps/cli";
const WEB = "apps/web";

/** Of a library: hidden files, its own libraries, tests, types, source maps, and add-ons for the Bare runtime. */
const UNUSED = /(^|\/)(\.|node_modules$)|^tests?$|\.([cm]?ts|map|bare)$/;
const ALL_BUT_LICENCES = /^(?!licen[cs]e)/i;

const lock: Lock = JSON.parse(await readFile(join(root, "package-lock.json"), "utf8")).packages;
const isWorkspace = (path: string): boolean => !path.includes("node_modules/");

/** A workspace becomes a package like any other, and keeps the libraries that are installed for it alone. */
function placeOf(path: string): string {
  const [top = ""] = path.split("/node_modules/");
  return join(dist, isWorkspace(top) ? `node_modules/${lock[top]?.name}${path.slice(top.length)}` : path);
}

async function copy(path: string, to: string, leftOut: RegExp): Promise<void> {
  const files = await filesIn(join(root, path), leftOut);
  for (const folder of new Set(files.map(dirname))) await mkdir(join(to, folder), { recursive: true });
  await Promise.all(files.map((file) => copyFile(join(root, path, file), join(to, file))));
}

/** The browser app is bundled now, so that its libraries and the bundler, a native program, need not be installed. */
async function storeWebAssets(): Promise<void> {
  const folder = join(placeOf(WEB), "src");
  const assets = [...(await webAssets())].map(([name, { type, etag, bytes }]) => [
    name,
    { type, etag, base64: bytes.toString("base64") },
  ]);
  await writeFile(join(folder, "stored-assets.json"), JSON.stringify(assets));
  await copyFile(join(folder, "stored-assets.js"), join(folder, "web-assets.js"));
  for (const path of neededBy(lock, WEB).filter((each) => !isWorkspace(each) && !lock[each]?.os)) {
    await copy(path, join(dist, "web-licences", path.replaceAll("node_modules/", "")), ALL_BUT_LICENCES);
  }
}

/** One library holds the grammars of many languages, which would be a sixth of the package. */
async function dropUnnamedGrammars(): Promise<void> {
  const folder = placeOf("node_modules/@vscode/tree-sitter-wasm/wasm");
  const naming = LANGUAGES.map(({ grammar }) => grammar).join();
  for (const name of await readdir(folder)) {
    if (name.endsWith(".wasm") && !naming.includes(name)) await rm(join(folder, name));
  }
}

// Pandoc is under the GPL, so it is no part of this package. The root's manifest has npm fetch it from its makers.
const needed = neededBy({ ...lock, [WEB]: { ...lock[WEB], dependencies: {} } }, CLI).filter(
  (path) => path !== "node_modules/pandoc-wasm",
);
const native = needed.find((path) => lock[path]?.os || lock[path]?.cpu);
if (native) throw new Error(`${native} is built for one platform, and the package must run on all.`);

await rm(dist, { recursive: true, force: true });
for (const path of needed) {
  if (isWorkspace(path)) await compileWorkspace(join(root, path), placeOf(path));
  else await copy(path, placeOf(path), UNUSED);
}
await storeWebAssets();
await dropUnnamedGrammars();

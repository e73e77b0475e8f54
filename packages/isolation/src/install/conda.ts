import { join } from "node:path";
import {
  byName,
  type CarrySettings,
  condaSpec,
  InstallError,
  KNOWN_TOOLS,
  listed,
  localMirrorsIn,
  MAX_DOWNLOAD_MB,
  networkVariables,
  type Packages,
  shellWord,
} from "@coursewright/runtimes";
import { z } from "zod";
import { megabytes, type OnProgress } from "./progress.ts";
import { type Draft, diskIsFull, type Shelf } from "./shelf.ts";

/** A package takes about this many times its download, with the download, once it is unpacked. */
const UNPACKED = 6;
/** What the database beside the tools needs to go on. */
const SPARE_BYTES = 100e6;

const Package = z.object({ name: z.string(), version: z.string(), fn: z.string(), size: z.number().default(0) });
const Plan = z.object({
  actions: z.object({ FETCH: z.array(Package).default([]), LINK: z.array(Package).default([]) }),
});

export interface Solution {
  /** The exact version of each tool that was asked for. */
  versions: Packages;
  /** What has not been downloaded yet. */
  missing: z.infer<typeof Package>[];
}

/** Carries the user's mirrors and proxy into a container. */
const settings: CarrySettings = async (env, _, read) => {
  const named = { ".condarc": env.CONDARC, ".mambarc": env.MAMBARC };
  const files = await Array.fromAsync(Object.entries(named), async ([path, own]) => ({
    path,
    content: await read(own ?? join(env.HOME ?? "", path)),
  }));
  const variables = networkVariables(env, /^(CONDA|MAMBA)_CHANNEL_ALIAS$/);
  const folders = localMirrorsIn([...files.map(({ content }) => content), ...Object.values(variables)].join("\n"));
  return { files: files.filter(({ content }) => content), env: variables, folders };
};

/** Compiling Python files would start the prefix's own Python, so it is turned off with the packages' scripts. */
function create(tools: Packages, flags: string): string {
  const specs = byName(tools).map((each) => shellWord(condaSpec(each)));
  return `export CONDA_PKGS_DIRS="$DOWNLOADS/conda" MAMBA_ROOT_PREFIX="\${MAMBA_ROOT_PREFIX:-$DOWNLOADS/root}"
export MAMBA_REGISTER_ENVS=false MAMBA_ALLOW_SOFTLINKS=false MAMBA_ALWAYS_SOFTLINK=false
"$MICROMAMBA" create --yes --json --skip-run-link-scripts --no-pyc -c conda-forge --override-channels -p "$PWD/prefix" ${flags} ${specs.join(" ")}`;
}

/** It quotes only a package's name: the rest may hold a mirror's address and credentials. */
function failure(log: string, tools: Packages): InstallError {
  if (!/Could not solve for environment/.test(log) || /Download error|not loaded/.test(log)) {
    const message = `Could not download ${listed(tools)} from conda-forge. Check your network and conda's settings, then try again.`;
    return new InstallError(message, { permanent: false });
  }
  const missing = byName(tools).filter(([name]) =>
    new RegExp(`─ ${RegExp.escape(name)} [^\\\\]*does not exist`).test(log),
  );
  const message =
    missing.length > 0
      ? `conda-forge has no ${missing.map(condaSpec).join(" and no ")} for this system. Check the name and the version.`
      : `conda-forge cannot install ${listed(tools)} together. Choose other tools or versions.`;
  return new InstallError(message, { permanent: true });
}

/** Finds what an install would bring, and installs nothing. */
export async function solve(shelf: Shelf, tools: Packages): Promise<Solution> {
  const { status, stdout, log } = await shelf.work({
    // A full disk leaves empty files among the indexes, on which every later try would fail.
    script: `find "$DOWNLOADS/conda/cache" -type f -size 0 -delete 2>/dev/null\n${create(tools, "--dry-run")}`,
    files: [],
    settings,
    usesConda: true,
  });
  // micromamba takes an index that it could not store for one that it could not download.
  if (status !== 0) throw ((await shelf.freeBytes()) ?? SPARE_BYTES) < SPARE_BYTES ? diskIsFull() : failure(log, tools);
  const { FETCH, LINK } = Plan.parse(JSON.parse(stdout)).actions;
  const exact = Object.keys(tools).map((name) => [name, LINK.find((each) => each.name === name)?.version ?? ""]);
  return { versions: Object.fromEntries(exact), missing: FETCH };
}

/** The tools that a person would name, each with its version. */
export function labelled(versions: Packages): { tool: string; version: string }[] {
  return Object.entries(versions).flatMap(([name, version]) => {
    const known = KNOWN_TOOLS.find((tool) => tool.name === name);
    const tool = known ? known.label : name;
    return tool ? { tool, version } : [];
  });
}

export function nameOf(tools: Packages): string {
  const names = labelled(tools).map(({ tool, version }) => `${tool} ${version}`.trim());
  return names.join(", ") || listed(tools);
}

/** Prints, each second, the size of the downloads so far. An unpacked package is a folder with two hyphens in its name. */
function watching(files: string[]): string {
  const names = files.map((name) => `-name ${shellWord(name)}`).join(" -o ");
  return `(while sleep 1; do
  find "$DOWNLOADS/conda" -type d -name '*-*-*' -prune -o \\( ${names} \\) -exec ls -ln {} + | { sum=0; while read -r _ _ _ _ size _; do sum=$((sum + size)); done; echo "fetched $sum"; }
done) 2>/dev/null &
trap "kill $!" EXIT`;
}

/** Makes `prefix` in the draft. */
export async function installTools(shelf: Shelf, tools: Packages, draft: Draft, onProgress: OnProgress): Promise<void> {
  const { versions, missing } = await solve(shelf, tools);
  const [name, bytes] = [nameOf(versions), missing.reduce((sum, { size }) => sum + size, 0)];
  if (bytes > MAX_DOWNLOAD_MB * 1e6) {
    const message = `${name} is a download of ${megabytes(bytes)}, over the limit of ${MAX_DOWNLOAD_MB} MB. Choose smaller tools.`;
    throw new InstallError(message, { permanent: true });
  }
  const needed = bytes * UNPACKED + SPARE_BYTES;
  if (needed > ((await shelf.freeBytes()) ?? needed)) throw diskIsFull(`${name} needs about ${megabytes(needed)}. `);
  onProgress(bytes > 0 ? `Downloading ${name} from conda-forge: ${megabytes(bytes)}, once` : `Installing ${name}`);

  function onOutput(text: string): void {
    const fetched = Number(/^fetched (\d+)/m.exec(text)?.[1]);
    if (fetched >= bytes) onProgress(`Unpacking ${name}`, true);
    else if (fetched >= 0) onProgress(`Downloading ${name}: ${Math.floor(fetched / 1e6)} of ${megabytes(bytes)}`, true);
  }
  const script = [
    missing.length > 0 ? watching(missing.map(({ fn }) => fn)) : "",
    `${create(tools, `--relocate-prefix ${shellWord(`${draft.seenAt}/prefix`)}`)} >&2`,
  ].join("\n");
  const { status, log } = await shelf.work({ script, files: [], settings, usesConda: true, onOutput }, draft);
  if (status !== 0) throw failure(log, tools);
}

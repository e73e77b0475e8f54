import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { proxySettings } from "@coursewright/contracts";
import { type Env, InstallError } from "@coursewright/runtimes";
import { findProgram, findPrograms } from "../host/find-program.ts";

const RELEASE = "2.9.0-0";
const RELEASES = "https://github.com/mamba-org/micromamba-releases/releases/download";
const WAIT_MS = 600_000;
const run = promisify(execFile);

/** As conda names a system, such as linux-64. */
export function condaPlatform(system: string = process.platform, arch: string = process.arch): string {
  const isArm = arch === "arm64";
  return system === "darwin" ? `osx-${isArm ? "arm64" : "64"}` : `linux-${isArm ? "aarch64" : "64"}`;
}

/** conda, and older micromambas, run a package's scripts while they install it, and cannot be told not to. */
async function skipsScripts(program: string, env: Env): Promise<boolean> {
  const help = await run(program, ["create", "--help"], { env, timeout: 20_000 }).catch(() => undefined);
  return help?.stdout.includes("--skip-run-link-scripts") === true;
}

/** The user's conda can reach a mirror where GitHub cannot be reached. Only this one package is asked of it. */
async function throughConda(folder: string, env: Env): Promise<string | undefined> {
  const client = env.CONDA_EXE ?? ["micromamba", "mamba", "conda"].map((name) => findProgram(name, env)).find(Boolean);
  if (!client) return undefined;
  const [prefix, spec] = [join(folder, "prefix"), `micromamba=${RELEASE.replace(/-.*/, "")}`];
  const args = ["create", "-y", "--copy", "--no-deps", "-p", prefix, "-c", "conda-forge", "--override-channels", spec];
  await run(client, args, { env, timeout: WAIT_MS }).catch(() => {});
  const program = join(prefix, "bin/micromamba");
  return existsSync(program) ? program : undefined;
}

async function fromRelease(folder: string, platform: string, env: Env): Promise<string> {
  const { Agent, EnvHttpProxyAgent, fetch } = await import("undici");
  const proxy = proxySettings(env);
  const dispatcher = proxy ? new EnvHttpProxyAgent(proxy) : new Agent();
  async function download(name: string): Promise<Buffer> {
    const url = `${env.LEARN_MICROMAMBA_MIRROR?.trim().replace(/\/$/, "") || RELEASES}/${RELEASE}/${name}`;
    const response = await fetch(url, { dispatcher, signal: AbortSignal.timeout(WAIT_MS) });
    if (!response.ok) throw new Error(response.statusText);
    return Buffer.from(await response.arrayBuffer());
  }
  const [sum, bytes] = await Promise.all([
    download(`micromamba-${platform}.sha256`),
    download(`micromamba-${platform}`),
  ])
    .catch(() => {
      const message = `Could not download micromamba, which installs the tools. Check your network, or install micromamba ${RELEASE.replace(/-.*/, "")} or later yourself, and try again.`;
      throw new InstallError(message, { permanent: false });
    })
    .finally(() => dispatcher.destroy());
  if (sum.toString().slice(0, 64) !== createHash("sha256").update(bytes).digest("hex")) {
    throw new InstallError("Refused the download of micromamba: its checksum is not the release's. Try again.", {
      permanent: false,
    });
  }
  await writeFile(join(folder, "micromamba"), bytes, { mode: 0o755 });
  return join(folder, "micromamba");
}

/** The user's own micromamba if it will do, else one that is fetched once into `cacheDir`. */
export async function findMicromamba(cacheDir: string, env: Env, container?: string): Promise<string> {
  const platform = container ?? condaPlatform();
  const isForHere = platform === condaPlatform();
  for (const own of isForHere ? [...findPrograms("micromamba", env), env.MAMBA_EXE ?? []].flat() : []) {
    // A build that needs its library beside it cannot be carried into a container.
    if ((await skipsScripts(own, env)) && !(container && (await readFile(own)).includes("libmamba.so"))) return own;
  }
  const kept = join(cacheDir, "micromamba", `${RELEASE}-${platform}`, "micromamba");
  if (existsSync(kept)) return kept;
  await mkdir(dirname(kept), { recursive: true });
  const folder = await mkdtemp(`${kept}-`);
  try {
    await rename((isForHere && (await throughConda(folder, env))) || (await fromRelease(folder, platform, env)), kept);
    return kept;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

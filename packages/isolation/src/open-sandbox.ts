import { join } from "node:path";
import type { IsolationName, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import {
  type Env,
  type Limits,
  limitsOf,
  type Packages,
  type RunJobs,
  runtimeFor,
  serversOf,
} from "@coursewright/runtimes";
import { bubblewrap } from "./bubblewrap/bubblewrap.ts";
import { docker } from "./docker/docker.ts";
import { onHost } from "./host/on-host.ts";
import { solve } from "./install/conda.ts";
import { installer } from "./install/installer.ts";
import type { OnProgress } from "./install/progress.ts";
import type { Kept } from "./install/shelf.ts";
import type { Isolation, IsolationOptions, Mounts } from "./isolation.ts";
import { macos } from "./macos/macos.ts";
import { withServers } from "./servers/with-servers.ts";
import { type Session, startSession } from "./session.ts";
import { openShell, type Shell, type ShellOptions } from "./shell/open-shell.ts";
import { prepareState } from "./shell/state.ts";
import { type ToolVersion, toolVersions } from "./tool-versions.ts";

export interface SandboxOptions {
  isolation: IsolationName;
  /** Where tools and packages are kept. Docker keeps them in volumes instead. */
  cacheDir: string;
  /** Settings for finding Docker, bwrap and the registries; `process.env` by default. No run sees them. */
  env?: Env;
  limits?: Partial<Limits>;
  onProgress?: OnProgress;
}

/** Each method installs what it needs first, and throws `InstallError` if it cannot. */
export interface Sandbox {
  isolation: IsolationName;
  /** Throws if the isolation cannot be used here. */
  requireUsable(): Promise<void>;
  prepare(toolchain: Toolchain, signal?: AbortSignal): Promise<void>;
  /** An abort ends the run under way, and rejects with the signal's reason. */
  session<T>(toolchain: Toolchain, use: (session: Session) => Promise<T>, signal?: AbortSignal): Promise<T>;
  /** Judges what a learner left in the state at `folder`, which `files` prepare if nobody has yet. */
  checkState(toolchain: Toolchain, files: SourceFile[], folder: string, signal?: AbortSignal): Promise<RunResult>;
  shell(options: ShellOptions): Promise<Shell>;
  toolVersions(toolchain: Toolchain): Promise<ToolVersion[]>;
  /** The exact versions that these tools would be installed at. Nothing is installed. */
  pinTools(tools: Packages): Promise<Packages>;
  /** A library's releases, the best first. Empty if there is no such library. */
  releasesOf(toolchain: Toolchain, name: string): Promise<string[]>;
  /** The folder of these tools' programs. Of an isolation that keeps them on this machine. */
  programsOf(tools: Packages): Promise<string>;
  kept(): Promise<Kept[]>;
  free(): Promise<void>;
}

const isolations: Record<IsolationName, (options: IsolationOptions) => Isolation> = {
  docker,
  bubblewrap,
  macos,
  unisolated: onHost,
};

/** Other sessions may be waiting for the same install, so an abort leaves it running. */
function unlessAborted<T>(installing: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abandon = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abandon, { once: true });
    installing.finally(() => signal?.removeEventListener("abort", abandon)).then(resolve, reject);
  });
}

export function openSandbox(options: SandboxOptions): Sandbox {
  const { cacheDir, env = process.env, onProgress = () => {} } = options;
  const isolation = isolations[options.isolation]({ cacheDir, env });
  const install = installer(isolation, options.isolation, cacheDir, onProgress);
  const limitsFor = (toolchain: Toolchain): Limits => ({ ...limitsOf(toolchain), ...options.limits });

  async function inSession<T>(
    toolchain: Toolchain,
    use: (session: Session, run: RunJobs) => Promise<T>,
    { signal, state, isBare }: { signal?: AbortSignal | undefined; state?: Mounts["state"]; isBare?: boolean },
  ): Promise<T> {
    signal?.throwIfAborted();
    const [limits, layers] = [limitsFor(toolchain), await unlessAborted(install.layersOf(toolchain), signal)];
    async function open(more: Packages): ReturnType<Parameters<typeof startSession>[2]> {
      const own =
        Object.keys(more).length > 0 ? await unlessAborted(install.layersOf(toolchain, more), signal) : layers;
      const box = await isolation.open({ ...own, ...(state && { state }) }, limits);
      return state || (serversOf(toolchain).length > 0 && !isBare) ? withServers(box, toolchain, limits) : box;
    }
    const { session, run, end } = startSession(toolchain, limits, open, signal);
    try {
      return await use(session, run);
    } finally {
      await end();
    }
  }

  return {
    isolation: options.isolation,
    requireUsable: isolation.requireUsable,
    prepare: (toolchain, signal) => inSession(toolchain, async () => {}, { signal }),
    session: (toolchain, use, signal) => inSession(toolchain, (session) => use(session), { signal }),
    async checkState(toolchain, files, folder, signal) {
      const { byHand, label } = runtimeFor(toolchain.runtime);
      if (!byHand) throw new RangeError(`No exercise in ${label} is done by hand.`);
      const layers = await unlessAborted(install.layersOf(toolchain), signal);
      const path = await prepareState({ isolation, layers, toolchain, limits: limitsFor(toolchain) }, files, folder);
      return inSession(toolchain, (_, run) => byHand.check(files, run), { signal, state: { path, writable: false } });
    },
    async shell(shellOptions) {
      const { toolchain } = shellOptions;
      const setting = { isolation, layers: await install.layersOf(toolchain), toolchain, limits: limitsFor(toolchain) };
      return openShell(setting, install, shellOptions);
    },
    toolVersions: (toolchain) => inSession(toolchain, (_, run) => toolVersions(toolchain, run), { isBare: true }),
    pinTools: async (tools) => (await solve(isolation.shelf, tools)).versions,
    releasesOf: install.releasesOf,
    programsOf: async (tools) => join(await install.prefixOf(tools, "tools"), "prefix/bin"),
    kept: isolation.shelf.list,
    free: isolation.shelf.clear,
  };
}

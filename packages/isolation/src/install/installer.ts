import { createHash } from "node:crypto";
import type { Toolchain } from "@coursewright/contracts";
import {
  byName,
  InstallError,
  KNOWN_TOOLS,
  listed,
  type Packages,
  packagesOf,
  runtimeFor,
  SandboxError,
  toolchainProblem,
  toolsOf,
} from "@coursewright/runtimes";
import type { Isolation, Layers } from "../isolation.ts";
import { installTools, nameOf } from "./conda.ts";
import type { OnProgress } from "./progress.ts";
import { shareWork } from "./share-work.ts";
import { type Draft, diskIsFull } from "./shelf.ts";
import { WARM_UP_LIMITS, warmUpOf } from "./warm-up.ts";

export interface Installer {
  /** Makes whatever is missing. `more` are libraries besides the toolchain's. */
  layersOf(toolchain: Toolchain, more?: Packages): Promise<Layers>;
  prefixOf(tools: Packages, kind: "tools" | "shell"): Promise<string>;
  /** The best first. Empty if the registry has no such library. */
  releasesOf(toolchain: Toolchain, name: string): Promise<string[]>;
}

const shared = shareWork<string>();

/** `name` is the isolation's, since what a warm-up leaves holds the paths that it saw. */
export function installer(isolation: Isolation, name: string, scope: string, onProgress: OnProgress): Installer {
  const { shelf } = isolation;

  async function layer(
    kind: keyof Layers,
    label: string,
    content: unknown,
    fill: (draft: Draft) => Promise<void>,
  ): Promise<string> {
    const key = createHash("sha256")
      .update(JSON.stringify([await shelf.machine(), kind, content]))
      .digest("hex")
      .slice(0, 24);
    return shared(`${scope} ${key}`, () => shelf.ensure({ key, label, kind }, fill));
  }

  const prefixOf: Installer["prefixOf"] = (tools, kind) =>
    layer(kind, nameOf(tools), byName(tools), (draft) => installTools(shelf, tools, draft, onProgress));

  /** A package manager runs outside the sandbox, so its prefix holds no tool that a model or an exercise chose. */
  async function fetchersOf(toolchain: Toolchain): Promise<string | undefined> {
    const needed = runtimeFor(toolchain.runtime).libraries?.tools ?? [];
    const all = toolsOf({
      ...toolchain,
      tools: { ...Object.fromEntries(needed.map(({ name }) => [name, ""])), ...toolchain.tools },
    });
    const known = Object.entries(all).filter(([tool]) => KNOWN_TOOLS.some((each) => each.name === tool));
    return needed.length > 0 ? prefixOf(Object.fromEntries(known), "tools") : undefined;
  }

  async function librariesOf(toolchain: Toolchain, packages: Packages): Promise<string | undefined> {
    const { libraries } = runtimeFor(toolchain.runtime);
    if (!libraries || Object.keys(packages).length === 0) return undefined;
    const { install: script, settings } = libraries;
    const files = libraries.manifest(packages);
    const fetchedBy = libraries.tools.map((tool) => toolsOf(toolchain)[tool.name]);
    return layer("packages", listed(packages), [script, files, fetchedBy], async (draft) => {
      const tools = await fetchersOf(toolchain);
      onProgress(`Fetching ${listed(packages)}, once`);
      const { status, log } = await shelf.work({ script, files, settings, tools }, draft);
      if (status !== 0) throw libraries.failure(log, packages);
    });
  }

  function warmOf(toolchain: Toolchain, layers: Layers): Promise<string> {
    const [job, tools] = [warmUpOf(toolchain), nameOf(toolsOf(toolchain))];
    return layer("warm", `${tools}, warmed up`, [name, layers, job], async ({ place }) => {
      onProgress(`Warming up ${tools}, once`);
      const box = await isolation.open({ ...layers, warm: place, isWarming: true }, WARM_UP_LIMITS);
      const [end] = await box.run([job], new AbortController().signal).finally(() => box.close());
      if (!end || "limit" in end) throw new SandboxError(`Warming up ${tools} reached the ${end?.limit} limit.`);
      if (end.status === 0) return;
      if (/No space left/i.test(end.stdout)) throw diskIsFull();
      throw new InstallError(`${tools} does not work in the sandbox:\n${end.stdout.trim().slice(-1500)}`, {
        permanent: true,
      });
    });
  }

  async function requireSound(toolchain: Toolchain): Promise<void> {
    const problem = toolchainProblem(toolchain);
    if (problem) throw new InstallError(problem, { permanent: true });
    await isolation.requireUsable();
  }

  return {
    prefixOf,
    async layersOf(toolchain, more = {}) {
      await requireSound(toolchain);
      const wanted = toolsOf(toolchain);
      const tools = Object.keys(wanted).length > 0 ? await prefixOf(wanted, "tools") : undefined;
      const packages = await librariesOf(toolchain, { ...more, ...packagesOf(toolchain) });
      return { tools, packages, warm: tools && (await warmOf(toolchain, { tools, packages })) };
    },
    async releasesOf(toolchain, library) {
      await requireSound(toolchain);
      const { libraries } = runtimeFor(toolchain.runtime);
      if (!libraries?.name.test(library)) return [];
      const { releases, settings } = libraries;
      const task = { script: releases.script(library), files: [], settings, tools: await fetchersOf(toolchain) };
      const { status, stdout, log } = await shelf.work(task);
      if (status === 0) return releases.read(stdout).filter((release) => libraries.version.test(release));
      const failure = libraries.failure(log, { [library]: "" });
      if (failure.permanent) return [];
      throw failure;
    },
  };
}

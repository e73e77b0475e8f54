import { lessonsOf, type Plan, type SourceFile, Toolchain } from "@coursewright/contracts";
import type { Packages } from "./job.ts";
import { byName } from "./libraries.ts";
import { DEFAULT_LIMITS, type Limits, MAX_PACKAGES, MAX_TOOLS } from "./limits.ts";
import { RUNTIMES, runtimeFor } from "./list.ts";
import type { Runtime, Tool } from "./runtime.ts";
import type { Server } from "./server.ts";

export const ENVIRONMENT_FILE = "environment.yml";

/** The tools that this project has chosen. Any other was named by a model or an exercise. */
export const KNOWN_TOOLS: readonly Tool[] = RUNTIMES.flatMap(({ tools, usualTools = [], libraries, server }) => [
  ...tools,
  ...usualTools,
  ...(libraries?.tools ?? []),
  ...(server?.tools ?? []),
]);

export function serversOf({ runtime, tools = {} }: Toolchain): Server[] {
  return RUNTIMES.flatMap(({ name, server }) =>
    server && (name === runtime || Object.hasOwn(tools, server.tools[0].name)) ? server : [],
  );
}

/** Every library that its runs get. */
export function packagesOf({ runtime, packages }: Toolchain): Packages {
  return { ...packages, ...runtimeFor(runtime).packages };
}

/** Every package that its prefix is made from, with a version as conda takes it. The runtime's own come first. */
export function toolsOf(toolchain: Toolchain): Packages {
  const runtime = runtimeFor(toolchain.runtime);
  const named = toolchain.tools ?? {};
  const own = [
    ...runtime.tools,
    ...((!toolchain.tools && runtime.usualTools) || []),
    ...serversOf(toolchain).flatMap(({ tools }) => tools),
    ...((Object.keys(packagesOf(toolchain)).length > 0 && runtime.libraries?.tools) || []),
  ];
  const usual = own.map(({ name, follows = name, version = "" }) => [name, named[follows] || version]);
  const given = Object.entries(named).filter(([name, version]) => version || !own.some((tool) => tool.name === name));
  return Object.fromEntries([...usual, ...given]);
}

export function condaSpec([name, version]: [string, string]): string {
  return /^[\d*]/.test(version) ? `${name}=${version}` : `${name}${version}`;
}

export function limitsOf(toolchain: Toolchain): Limits {
  const limits = { ...DEFAULT_LIMITS, ...runtimeFor(toolchain.runtime).limits };
  for (const { needs } of serversOf(toolchain)) {
    for (const name of ["memoryMb", "processes", "diskMb"] as const) limits[name] += needs[name];
  }
  return limits;
}

/** A toolchain can come from a course folder, where a "version" can be a URL or a path. */
export function toolchainProblem(toolchain: Toolchain): string | undefined {
  const { packages, tools = {} } = toolchain;
  const [issue] = Toolchain.safeParse(toolchain).error?.issues ?? [];
  if (issue) return `The toolchain cannot be installed: ${JSON.stringify(issue.path.join(" "))} is not valid.`;
  if (Object.keys(packages).length > MAX_PACKAGES || Object.keys(tools).length > MAX_TOOLS) {
    return `A toolchain has at most ${MAX_PACKAGES} packages and ${MAX_TOOLS} tools.`;
  }
  const { label, libraries } = runtimeFor(toolchain.runtime);
  const unfit = byName(packages).find(
    ([name, version]) => !libraries?.name.test(name) || !libraries.version.test(version),
  );
  if (!unfit) return undefined;
  return libraries ? `${JSON.stringify(unfit.join(" "))} must be ${libraries.example}.` : `${label} takes no packages.`;
}

export function suppliesFile({ runtime, tools }: Toolchain, path: string): boolean {
  return (tools !== undefined && path === ENVIRONMENT_FILE) || runtimeFor(runtime).suppliesFile(path);
}

/** With them a learner's own conda and editor can use the folder. */
export function supportFiles(toolchain: Toolchain): SourceFile[] {
  const specs = byName(toolchain.tools ?? {}).map((each) => `  - ${condaSpec(each)}\n`);
  const content = `channels:\n  - conda-forge\ndependencies:\n${specs.join("")}`;
  const own = runtimeFor(toolchain.runtime).supportFiles(toolchain);
  return specs.length > 0 ? [...own, { path: ENVIRONMENT_FILE, content }] : own;
}

/** A lesson may run in another runtime than the course's, unless the two take different kinds of package. */
export function mayShareCourse(course: Runtime, lesson: Runtime): boolean {
  return !course.libraries || !lesson.libraries || course.libraries === lesson.libraries;
}

export function toolchainOf(plan: Plan, lessonId: string): Toolchain | null {
  const name = lessonsOf(plan).find(({ id }) => id === lessonId)?.runtime;
  const { toolchain } = plan;
  if (!toolchain || !name || !mayShareCourse(runtimeFor(toolchain.runtime), runtimeFor(name))) return toolchain;
  return { ...toolchain, runtime: name, packages: runtimeFor(name).libraries ? toolchain.packages : {} };
}

/** Each different toolchain that a plan's lessons run on. */
export function toolchainsOf(plan: Plan): Toolchain[] {
  const all = lessonsOf(plan).flatMap(({ id }) => toolchainOf(plan, id) ?? []);
  return [...new Map(all.map((each) => [each.runtime, each])).values()];
}

/** True for an exercise that the learner does in a shell. */
export function isByHand({ runtime }: Pick<Toolchain, "runtime">, files: SourceFile[]): boolean {
  return files.some(({ path }) => path === runtimeFor(runtime).byHand?.answerFile);
}

/** For the teacher's prompt. */
export function guideFor(toolchain: Toolchain): string {
  const { seconds, memoryMb, processes, diskMb, outputKb } = limitsOf(toolchain);
  const [runtime, installed] = [runtimeFor(toolchain.runtime), toolsOf(toolchain)];
  const tools = Object.entries(installed).map((each) => each.join(" ").trim());
  return [
    runtime.guide,
    ...(runtime.usualTools ?? []).flatMap(({ name, guide }) => (guide && name in installed ? guide : [])),
    ...serversOf(toolchain).map(({ guide }) => guide),
    ...(tools.length > 0 ? [`These packages of conda-forge are installed: ${tools.join(", ")}.`] : []),
    `A run is stopped at ${seconds} s, ${memoryMb} MB of memory, ${processes} processes and threads, or ${outputKb} KB of output, and it can write ${diskMb} MB. Stay far below these: the tests run some 20 times.`,
  ].join("\n");
}

import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { devNull } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import type { ContainerInspectInfo } from "dockerode";
import { DockerComposeEnvironment } from "testcontainers";
import { freePorts } from "../free-ports.ts";
import { shareLoopback } from "./share-loopback.ts";

export const ROOT = join(import.meta.dirname, "../..");
export const IMAGE = "coursewright:e2e";
const FILES = ["docker-compose.yml", "e2e/compose/stand-ins.yml"];
const OWN_SETTING = /^(LEARN|COMPOSE|AWS|GEMINI|GOOGLE|OPENAI|EXA|TAVILY|OTEL)_/;

export interface ComposeStack {
  /** With this, `docker compose` means this stack in any folder. */
  env: NodeJS.ProcessEnv;
  /** Runs `docker compose` on this stack, and returns its standard output. */
  compose(...args: string[]): Promise<string>;
  /** The ids of a service's containers. */
  containersOf(service: string): Promise<string[]>;
  /** Where each gateway is published. */
  urls(): Promise<string[]>;
  stop(): Promise<void>;
}

export async function docker(...args: string[]): Promise<string> {
  return (await promisify(execFile)("docker", args, { maxBuffer: 100_000_000 })).stdout.trim();
}

export async function inspect(ids: string[]): Promise<ContainerInspectInfo[]> {
  return JSON.parse(await docker("inspect", ...ids));
}

export function linesOf(text: string): string[] {
  return text.split("\n").filter(Boolean);
}

/**
 * Builds and starts docker-compose.yml under a name of its own, on free ports, with no settings but those given.
 * The services can reach `standIns`, which are loopback URLs of this process.
 */
export async function startCompose(
  settings: Record<string, string>,
  replicas: Record<string, number>,
  standIns: string[],
): Promise<ComposeStack> {
  // Compose passes this process's keys on, and testcontainers can only add to them.
  for (const name of Object.keys(process.env)) if (OWN_SETTING.test(name)) delete process.env[name];
  const project = `coursewright-e2e-${randomUUID().slice(0, 8)}`;
  const shared = await shareLoopback(standIns);
  const ports = await freePorts(replicas.intake ?? 1);
  const environment = {
    LEARN_IMAGE: IMAGE,
    LEARN_PUBLISH_PORT: `${ports[0]}-${ports.at(-1)}`,
    STAND_INS: shared.folder,
    ...settings,
  };
  const scale = Object.entries(replicas).flatMap(([service, count]) => ["--scale", `${service}=${count}`]);
  await new DockerComposeEnvironment(ROOT, FILES)
    .withProjectName(project)
    .withEnvironment(environment)
    .withEnvironmentFile(devNull)
    .withClientOptions({ commandOptions: scale })
    .withStartupTimeout(300_000)
    .up();

  const env = {
    ...process.env,
    ...environment,
    COMPOSE_PROJECT_NAME: project,
    COMPOSE_FILE: FILES.map((file) => join(ROOT, file)).join(delimiter),
    COMPOSE_ENV_FILES: devNull,
  };
  const compose = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)("docker", ["compose", ...args], { env, maxBuffer: 100_000_000 })).stdout.trim();
  const containersOf = async (service: string): Promise<string[]> =>
    linesOf(await compose("ps", "--all", "--quiet", service));
  return {
    env,
    compose,
    containersOf,
    urls: async () =>
      Promise.all((await containersOf("intake")).map(async (id) => `http://${await docker("port", id, "8080")}`)),
    async stop() {
      // The tests replace containers, so testcontainers' own list of them is out of date.
      await compose("down", "--volumes", "--timeout", "0");
      await shared.close();
    },
  };
}

import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { RELEASE } from "../release.ts";
import { inHome } from "./home.ts";

/** Where the services of this `LEARN_HOME` are listening. Written by the process that holds its lock. */
export const ServerFile = z.object({
  pid: z.int(),
  url: z.string(),
  token: z.string(),
  instance: z.string(),
  background: z.boolean(),
  /** A digest of each setting that it started with. */
  settings: z.record(z.string(), z.string()),
});
export type ServerFile = z.infer<typeof ServerFile>;

export const serverPath = (): string => inHome("server.json");

export async function readServerFile(): Promise<ServerFile> {
  return ServerFile.parse(JSON.parse(await readFile(serverPath(), "utf8")));
}

/** The server, if it is really there: after a crash its port and its process id may be another's. */
export async function runningServer(): Promise<ServerFile | undefined> {
  try {
    const server = await readServerFile();
    const response = await fetch(`${server.url}/healthz`, { signal: AbortSignal.timeout(20_000) });
    return z.object({ instance: z.string() }).parse(await response.json()).instance === server.instance
      ? server
      : undefined;
  } catch {
    return undefined;
  }
}

const READ_BY_SERVICES =
  /^(LEARN_(?!COMMAND$|HOME$)|GOOGLE_|GEMINI_|AWS_|OPENAI_|OPENROUTER_|EXA_|TAVILY_|DOCKER_|OTEL_|DATABASE_URL$|(HTTPS?|NO)_PROXY$|(https?|no)_proxy$|NODE_EXTRA_CA_CERTS$)/;

export async function settingsDigest(env: NodeJS.ProcessEnv): Promise<Record<string, string>> {
  const settings = Object.entries(env).filter(([name]) => READ_BY_SERVICES.test(name));
  // So that a background process from before an upgrade is replaced.
  settings.push(["release", RELEASE]);
  // The AWS SDK reads these files once, so an edit to them is a changed setting.
  for (const [name, file] of [
    ["AWS_SHARED_CREDENTIALS_FILE", "credentials"],
    ["AWS_CONFIG_FILE", "config"],
  ] as const) {
    const stats = await stat(env[name] || join(homedir(), ".aws", file)).catch(() => undefined);
    if (stats) settings.push([`aws ${file}`, String(stats.mtimeMs)]);
  }
  return Object.fromEntries(
    settings.map(([name, value]) => [name, createHash("sha256").update(`${value}`).digest("hex")]),
  );
}

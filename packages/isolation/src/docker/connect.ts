import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@coursewright/contracts";
import type { Env } from "@coursewright/runtimes";
import { SandboxError } from "@coursewright/runtimes";
import type Docker from "dockerode";

const PING_MS = 2000;
/** Once Docker is chosen, a busy engine gets longer to answer than it did in the choosing. */
export const PATIENT_PING_MS = 20_000;
const HOME_SOCKETS = [".docker/run", ".docker/desktop", ".colima/default", ".orbstack/run", ".rd"];

function usualSockets({ HOME, XDG_RUNTIME_DIR }: Env): string[] {
  const folders = ["/var/run", XDG_RUNTIME_DIR, ...HOME_SOCKETS.map((folder) => HOME && join(HOME, folder))];
  return folders.flatMap((folder) => (folder ? [join(folder, "docker.sock")] : []));
}

function tcpEndpoint(url: URL, { DOCKER_CERT_PATH, DOCKER_TLS_VERIFY, HOME = "" }: Env): Docker.DockerOptions {
  if (!DOCKER_TLS_VERIFY && url.port !== "2376")
    return { protocol: "http", host: url.hostname, port: url.port || 2375 };
  const pem = (name: string): Buffer => readFileSync(join(DOCKER_CERT_PATH || join(HOME, ".docker"), `${name}.pem`));
  return {
    protocol: "https",
    host: url.hostname,
    port: url.port || 2376,
    ca: pem("ca"),
    cert: pem("cert"),
    key: pem("key"),
  };
}

function endpoints(env: Env): Docker.DockerOptions[] {
  const host = env.DOCKER_HOST?.trim();
  if (host && !host.startsWith("unix://")) {
    const url = URL.parse(host);
    if (url?.protocol !== "tcp:") throw new SandboxError("DOCKER_HOST must start with unix:// or tcp://.");
    return [{ socketPath: undefined, ...tcpEndpoint(url, env) }];
  }
  const sockets = host ? [host.slice("unix://".length)] : usualSockets(env);
  // dockerode fills what is left out from process.env, and prefers a host to a socket.
  return sockets.filter(existsSync).map((socketPath) => ({ socketPath, host: undefined, protocol: "http" }));
}

/** The first engine that answers. dockerode is slow to load, so it is loaded only when there is one to try. */
export async function connectDocker(env: Env, pingMs = PING_MS): Promise<Docker> {
  let problem = env.DOCKER_HOST ? "There is no Docker socket at DOCKER_HOST." : "Docker was not found.";
  for (const endpoint of endpoints(env)) {
    const { default: Client } = await import("dockerode");
    const client = new Client(endpoint);
    const abortSignal = AbortSignal.timeout(pingMs);
    try {
      await new Promise((resolve, reject) => {
        const request = { path: "/_ping", method: "GET", statusCodes: { 200: true }, abortSignal };
        client.modem.dial(request, (error, reply) => (error ? reject(error) : resolve(reply)));
      });
      return client;
    } catch (error) {
      const reason = abortSignal.aborted ? `no reply in ${pingMs / 1000} s` : messageOf(error).trim().slice(0, 200);
      problem = `Docker does not answer (${reason}).`;
    }
  }
  throw new SandboxError(problem);
}

/** Why Docker cannot be used here. Undefined when it can. */
export function dockerProblem(env: Env, pingMs = PING_MS): Promise<string | undefined> {
  return connectDocker(env, pingMs).then(() => undefined, messageOf);
}

export function hasStatus(error: unknown, ...codes: number[]): boolean {
  return error instanceof Error && "statusCode" in error && codes.includes(Number(error.statusCode));
}

import { messageOf } from "@coursewright/contracts";
import { type Env, InstallError, SandboxError } from "@coursewright/runtimes";
import type Docker from "dockerode";
import { connectDocker, PATIENT_PING_MS } from "./connect.ts";
import { ensureImage, type Image } from "./ensure-image.ts";

export interface Engine {
  client: Docker;
  image: Image;
}

/** The one image that everything runs in. Tools and libraries come in volumes. */
export function imageName(env: Env): string {
  return env.LEARN_NODE_IMAGE?.trim() || "node:24-slim";
}

export async function reachEngine(env: Env): Promise<Engine> {
  const client = await connectDocker(env, PATIENT_PING_MS);
  return { client, image: await ensureImage(client, imageName(env)) };
}

export function dockerFailed(error: unknown): never {
  if (error instanceof InstallError || error instanceof SandboxError) throw error;
  throw new SandboxError(`Docker failed: ${messageOf(error).trim().slice(0, 300)}`, { cause: error });
}

import { messageOf } from "@coursewright/contracts";
import { InstallError } from "@coursewright/runtimes";
import type Docker from "dockerode";
import { hasStatus } from "./connect.ts";

export interface Image {
  id: string;
  /** As Node names a processor. */
  arch: string;
  /** The image's own PATH. */
  path: string;
}

const PULL_SECONDS = 900;

async function pull(client: Docker, name: string): Promise<void> {
  // Without a tag, the engine would pull every tag.
  const reference = /[:@][^/]*$/.test(name) ? name : `${name}:latest`;
  const progress = await client.pull(reference, { abortSignal: AbortSignal.timeout(PULL_SECONDS * 1000) });
  const events = await new Promise<{ error?: string }[]>((resolve, reject) => {
    client.modem.followProgress(progress, (error, all) => (error ? reject(error) : resolve(all)));
  });
  const failure = events.find((event) => event.error)?.error;
  if (failure) throw new Error(failure);
}

export async function ensureImage(client: Docker, name: string): Promise<Image> {
  if (!/^[a-z0-9][\w.:/@-]{0,300}$/i.test(name) || name.includes("..")) {
    throw new InstallError(`${JSON.stringify(name.slice(0, 80))} is not the name of an image.`, { permanent: true });
  }
  const image = client.getImage(name);
  const { Id, Config, Architecture } = await image.inspect().catch(async (missing: unknown) => {
    if (!hasStatus(missing, 404)) throw missing;
    await pull(client, name).catch((error: unknown) => {
      const reason = messageOf(error).trim().slice(0, 200);
      const message = `Could not pull the image ${name}: ${reason}\nCheck its name and your network, or run "docker pull ${name}".`;
      throw new InstallError(message, { permanent: hasStatus(error, 400, 404) });
    });
    return image.inspect();
  });
  const path = Config.Env?.find((variable) => variable.startsWith("PATH="))?.slice("PATH=".length);
  return {
    id: Id,
    arch: Architecture === "amd64" ? "x64" : Architecture,
    path: path ?? "/usr/local/bin:/usr/bin:/bin",
  };
}

import { randomUUID } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { getCACertificates } from "node:tls";
import { INSTALL_SECONDS } from "@coursewright/runtimes";
import type Docker from "dockerode";
import { condaPlatform, findMicromamba } from "../install/micromamba.ts";
import { DOWNLOADS_LABEL, finish, type Shelf } from "../install/shelf.ts";
import type { IsolationOptions } from "../isolation.ts";
import { tarOf } from "../tar-of.ts";
import { hasStatus } from "./connect.ts";
import { LABEL, startContainer } from "./container.ts";
import { dockerFailed, type Engine, imageName } from "./engine.ts";

const VOLUME = "coursewright-packages-";
const DOWNLOADS = `${VOLUME}downloads`;
/** Labels of a volume: what it holds in words, and on a mark, the volume that it stands for. */
const [HOLDS, STANDS_FOR] = [`${LABEL}.holds`, `${LABEL}.volume`];
const HOME = "/tmp/home";
const CERTIFICATES = `${HOME}/trusted.pem`;

export function volumeMount(volume: string, target: string, writable = false): Docker.MountSettings {
  const options = { NoCopy: true, Labels: { [LABEL]: "packages" }, DriverConfig: { Name: "local", Options: {} } };
  return { Type: "volume", Source: volume, Target: target, ReadOnly: !writable, VolumeOptions: options };
}

const read = async (path: string | undefined): Promise<string> => (path ? readFile(path, "utf8").catch(() => "") : "");

async function mirrorsAmong(paths: string[]): Promise<Docker.MountSettings[]> {
  const absolute = [...new Set(paths.filter(isAbsolute))];
  const stats = await Promise.all(absolute.map((path) => stat(path).catch(() => undefined)));
  return absolute.flatMap((path, index) =>
    stats[index]?.isDirectory() ? { Type: "bind", Source: path, Target: path, ReadOnly: true } : [],
  );
}

function inspect(client: Docker, name: string): Promise<Docker.VolumeInspectInfo | undefined> {
  return client
    .getVolume(name)
    .inspect()
    .catch((error: unknown) => (hasStatus(error, 404) ? undefined : Promise.reject(error)));
}

/** The engine refuses while a container has it. */
const remove = (client: Docker, name: string): Promise<unknown> =>
  client
    .getVolume(name)
    .remove()
    .catch(() => {});

const ownVolumes = async (client: Docker): Promise<Docker.VolumeInspectInfo[]> =>
  (await client.listVolumes({ filters: { label: [LABEL] } })).Volumes ?? [];

/** A killed install leaves a volume that no mark stands for. */
async function sweepDrafts(client: Docker): Promise<void> {
  const volumes = await ownVolumes(client);
  for (const { Name, Labels, ...rest } of volumes) {
    const isOld = "CreatedAt" in rest && Date.now() - Date.parse(String(rest.CreatedAt)) > 2 * INSTALL_SECONDS * 1000;
    if (isOld && Labels[HOLDS] && !volumes.some((mark) => mark.Labels[STANDS_FOR] === Name)) await remove(client, Name);
  }
}

/**
 * Each layer is a volume, filled in a container of the image that will run it. An empty volume named after its key marks
 * it as complete: the engine lets only one caller create that, and finding it takes no container.
 */
export function volumeShelf({ cacheDir, env }: IsolationOptions, engine: () => Promise<Engine>): Shelf {
  const ensure: Shelf["ensure"] = async ({ key, label, kind }, fill) => {
    const { client } = await engine();
    const mark = `${VOLUME}${key}-ready`;
    const marked = async (): Promise<string | undefined> => (await inspect(client, mark))?.Labels[STANDS_FOR];
    const known = await marked();
    if (known && (await inspect(client, known))?.Labels[HOLDS]) return known;
    if (known) await remove(client, mark);
    await sweepDrafts(client);
    const place = `${VOLUME}${randomUUID()}`;
    await client.createVolume({ Name: place, Labels: { [LABEL]: "packages", [HOLDS]: label } });
    try {
      await fill({ place, seenAt: `/${kind}/ready` });
      await client.createVolume({ Name: mark, Labels: { [LABEL]: "packages", [STANDS_FOR]: place } });
      return (await marked()) ?? place;
    } finally {
      if ((await marked()) !== place) await remove(client, place);
    }
  };

  const work: Shelf["work"] = async (task, draft) => {
    const { client, image } = await engine();
    const settings = await task.settings(env, HOME, read);
    const micromamba = task.usesConda && (await findMicromamba(cacheDir, env, condaPlatform("linux", image.arch)));
    const input = await tarOf([
      ...settings.files,
      ...task.files.map((file) => ({ ...file, path: `given/${file.path}` })),
      // A slim image trusts nobody.
      { path: "trusted.pem", content: [...getCACertificates(), await read(env.SSL_CERT_FILE)].join("\n") },
      ...(micromamba ? [{ path: "micromamba", content: await readFile(micromamba) }] : []),
    ]);
    const variables = {
      ...{
        SSL_CERT_FILE: CERTIFICATES,
        MAMBA_SSL_VERIFY: CERTIFICATES,
        CARGO_HTTP_CAINFO: CERTIFICATES,
        ...settings.env,
      },
      ...{
        HOME,
        DOWNLOADS: "/downloads",
        MICROMAMBA: `${HOME}/micromamba`,
        PATH: `/tools/ready/prefix/bin:${image.path}`,
      },
    };
    const script = `umask 022; mkdir -p ${HOME}/given /tmp/draft && tar -xmof - -C ${HOME} && cd /tmp/draft && cp -R ${HOME}/given/. . || exit
${micromamba ? 'chmod +x "$MICROMAMBA"; exec 9>/downloads/lock; flock 9' : ""}\n${task.script}`;
    const Mounts = [
      volumeMount(DOWNLOADS, "/downloads", true),
      ...(draft ? [volumeMount(draft.place, "/tmp/draft", true)] : []),
      ...(task.tools ? [volumeMount(task.tools, "/tools/ready")] : []),
      ...(await mirrorsAmong(settings.folders ?? [])),
    ];
    const container = await startContainer(client, image.id, { Mounts });
    try {
      const Env = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
      const running = await container.exec({ Cmd: ["/bin/sh", "-c", script], User: "0:0", Env }, input);
      return await finish(task, { ...running, stop: running.abandon });
    } finally {
      await container.remove();
    }
  };

  return {
    machine: async () => `${imageName(env)} ${(await engine()).image.arch}`,
    ensure: (wanted, fill) => ensure(wanted, fill).catch(dockerFailed),
    work: (task, draft) => work(task, draft).catch(dockerFailed),
    freeBytes: async () => undefined,
    async list() {
      const { Volumes }: { Volumes: Docker.VolumeInspectInfo[] | null } = await (await engine()).client.df();
      return (Volumes ?? [])
        .filter(({ Labels }) => Labels?.[LABEL] && !Labels[STANDS_FOR])
        .map(({ Labels, UsageData }) => ({ label: Labels[HOLDS] ?? DOWNLOADS_LABEL, bytes: UsageData?.Size ?? 0 }));
    },
    async clear() {
      const { client } = await engine();
      const marksFirst = (await ownVolumes(client)).sort(
        (a, b) => Number(STANDS_FOR in b.Labels) - Number(STANDS_FOR in a.Labels),
      );
      for (const { Name } of marksFirst) await remove(client, Name);
    },
  };
}

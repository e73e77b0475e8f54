import { once } from "node:events";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { runtimeFor } from "@coursewright/runtimes";
import { afterEach, beforeEach, expect, test } from "vitest";
import { bubblewrap } from "../../packages/isolation/src/bubblewrap/bubblewrap.ts";
import { installer } from "../../packages/isolation/src/install/installer.ts";
import { tarOf } from "../../packages/isolation/src/tar-of.ts";

const manifest = { name: "sample", version: "1.0.0", scripts: { postinstall: "touch script-ran" } };
const tarball = gzipSync(await tarOf([{ path: "package/package.json", content: JSON.stringify(manifest) }]));

/** The runtime's own package, which comes with every install. */
const ESBUILD = runtimeFor("javascript").packages.esbuild;
let home: string;
let server: Server;
let registry: string;
let requests: string[];
let down: boolean;

beforeEach(async () => {
  home = await mkdtemp(join(tmpdir(), "install-"));
  requests = [];
  down = false;
  server = createServer(({ url = "" }, response) => {
    requests.push(url);
    const versions = { "1.0.0": { ...manifest, dist: { tarball: `${registry}/sample.tgz` } } };
    const bundler = { ...manifest, name: "esbuild", version: ESBUILD, dist: { tarball: `${registry}/esbuild.tgz` } };
    if (down) response.writeHead(503).end();
    else if (url === "/esbuild") response.end(JSON.stringify({ name: "esbuild", versions: { [ESBUILD]: bundler } }));
    else if (url === "/sample") response.end(JSON.stringify({ name: "sample", versions }));
    else if (url.endsWith(".tgz")) response.end(tarball);
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  registry = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});

afterEach(async () => {
  server.close();
  await rm(home, { recursive: true });
});

async function install(packages: Record<string, string>): Promise<string> {
  const env = { PATH: process.env.PATH, HOME: home, npm_config_registry: registry, npm_config_fetch_retries: "0" };
  const { layersOf } = installer(bubblewrap({ cacheDir: home, env }), "bubblewrap", home, () => {});
  return (await layersOf({ runtime: "javascript", packages })).packages;
}

test("installs once for all callers, without install scripts", async () => {
  const [first, second] = await Promise.all([install({ sample: "1.0.0" }), install({ sample: "1.0.0" })]);
  expect([second, await install({ sample: "1.0.0" })]).toEqual([first, first]);
  expect(requests.filter((url) => url.includes("sample"))).toEqual(["/sample", "/sample.tgz"]);
  expect(await readdir(join(first, "node_modules/sample"))).toEqual(["package.json"]);
  expect(await readdir(join(home, "packages"))).toHaveLength(1);
});

test.for([
  ["missing", "1.0.0"],
  ["sample", "2.0.0"],
] as const)("%s@%s does not exist, which is permanent and leaves nothing", async ([name, version]) => {
  await expect(install({ [name]: version })).rejects.toMatchObject({
    name: "InstallError",
    permanent: true,
    message: `There is no such package or version: ${name}@${version}. Check its name and version.`,
  });
  expect(await readdir(join(home, "packages"))).toEqual([]);
});

test("a registry that is down is worth another try", async () => {
  down = true;
  await expect(install({ sample: "1.0.0" })).rejects.toMatchObject({ name: "InstallError", permanent: false });
  down = false;
  expect(await readdir(await install({ sample: "1.0.0" }))).toContain("node_modules");
});

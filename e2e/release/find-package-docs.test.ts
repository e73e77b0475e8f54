import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { pageFor } from "../../packages/sources/src/find/project-site.ts";
import { findPackageDocs } from "../../packages/sources/src/index.ts";
import { type DocsRoute, startDocsServer } from "../../packages/testkit/src/docs-server.ts";

/** A registry on loopback, which is the only one that npm and pip know of until the test ends. */
async function registry(routes: Record<string, DocsRoute>) {
  const server = await startDocsServer({ routes });
  const folder = mkdtempSync(join(tmpdir(), "registry-"));
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
    await server.close();
  });
  for (const name of Object.keys(process.env))
    if (/^(pip_|npm_config_)|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  const settings = {
    npm_config_registry: server.url,
    npm_config_cache: folder,
    npm_config_noproxy: "127.0.0.1",
    PIP_CONFIG_FILE: devNull,
    PIP_INDEX_URL: `${server.url}/simple`,
    PIP_FIND_LINKS: folder,
    PIP_NO_CACHE_DIR: "1",
  };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  return { ...server, folder };
}

function packument(name: string, latest: string): string {
  const about = { homepage: "https://kettle.test/#top", repository: { url: "git+https://code.test/kettle.git" } };
  const versions = ["2.9.0", "2.10.0", "3.0.0-beta.1"].map((version) => [version, { name, version, ...about }]);
  return JSON.stringify({ name, "dist-tags": { latest }, versions: Object.fromEntries(versions) });
}

/** Packs the files with Python's own `zipfile` or `tarfile`. */
function archive(folder: string, name: string, top: string, files: Record<string, string>): Buffer {
  mkdirSync(join(folder, top));
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, top, file), text);
  execFileSync("python3", ["-m", name.endsWith(".whl") ? "zipfile" : "tarfile", "-c", name, top], { cwd: folder });
  return readFileSync(join(folder, name));
}

const down: RequestListener = ({ socket }) => socket.destroy();
const index = (...files: string[]): string => files.map((file) => `<a href="/${file}">${file}</a>`).join("");

test("npm gives the docs and the release, but never a preview or its cached copy", async () => {
  const { routes } = await registry({
    "/kettle": packument("kettle", "2.10.0"),
    "/urn": packument("urn", "3.0.0-beta.1"),
  });
  const [kettle, urn] = await Promise.all(["kettle", "urn"].map((name) => findPackageDocs({ ecosystem: "npm", name })));
  expect(kettle).toMatchObject({
    candidates: ["https://kettle.test/", "https://code.test/kettle"],
    release: "2.10.0",
    releases: ["2.10.0", "2.9.0"],
    source: "npm view kettle",
  });
  expect(urn?.release).toBeNull();
  routes["/kettle"] = down;
  await expect(findPackageDocs({ ecosystem: "npm", name: "kettle" })).rejects.toThrow("npm could not look up kettle");
});

test("pip gives the docs and the release, runs no package's code, and takes no local wheel for current", async () => {
  const { routes, folder, requests } = await registry({ "/simple/flaky/": down });
  const find = (name: string) => findPackageDocs({ ecosystem: "pip", name });
  expect(await Promise.all(["--help", "../kettle", "kettle.whl", "kettle==1"].map(find))).toEqual(Array(4).fill(null));
  expect(requests).toEqual([]);

  const wheel = "kettle-2.10-py3-none-any.whl";
  routes[`/${wheel}`] = archive(folder, wheel, "kettle-2.10.dist-info", {
    WHEEL: "Wheel-Version: 1.0\n",
    METADATA: `Metadata-Version: 2.1\nName: kettle\nVersion: 2.10\nHome-page: https://kettle.test/
Project-URL: Funding, https://pay.test/\nProject-URL: Documentation, https://docs.kettle.test/\n`,
  });
  routes["/urn-1.0.tar.gz"] = archive(folder, "urn-1.0.tar.gz", "urn-1.0", {
    "setup.py": `open("${folder}/ran", "w")`,
  });
  routes["/simple/kettle/"] = index("kettle-2.9.tar.gz", wheel, "kettle-3.0rc1-py3-none-any.whl");
  routes["/simple/urn/"] = index("urn-1.0.tar.gz");
  await Promise.all([
    expect(find("kettle")).resolves.toMatchObject({
      candidates: ["https://docs.kettle.test/", "https://kettle.test/"],
      release: "2.10",
      releases: ["2.10", "2.9"],
    }),
    expect(find("urn")).resolves.toMatchObject({ candidates: [], release: "1.0" }),
    expect(find("teapot")).resolves.toBeNull(),
    expect(find("flaky")).rejects.toThrow("pip could not look up flaky (its index did not answer)"),
  ]);
  expect(existsSync(join(folder, "ran"))).toBe(false);

  routes["/simple/kettle/"] = down;
  expect(await find("kettle")).toMatchObject({ release: null, releases: ["2.10"] });
});

const RAW = "https://raw.githubusercontent.com/tea/kettle/HEAD";

test.for([
  ["git+https://github.com/tea/kettle.git", `${RAW}/README.md`],
  ["git@github.com:tea/kettle.git", `${RAW}/README.md`],
  ["git+ssh://git@github.com/tea/kettle.git", `${RAW}/README.md`],
  ["https://github.com/tea/kettle#readme", `${RAW}/README.md`],
  ["https://github.com/tea/kettle/tree/main/packages/lid/", `${RAW}/packages/lid/README.md`],
  ["https://github.com/tea/kettle/blob/main/docs/use.md", `${RAW}/docs/use.md`],
  ["file:///kettle/docs", null],
  ["https://me:dummy@kettle.test/", null],
  ["UNKNOWN", null],
] as const)("%s in metadata stands for %s", ([address, page]) => {
  expect(pageFor(address)).toBe(page);
});

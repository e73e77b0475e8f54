import { execFile, execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { openSandbox } from "@coursewright/isolation";
import { afterAll, beforeEach, expect, test } from "vitest";
import { condaPlatform } from "../packages/isolation/src/install/micromamba.ts";

const home = await mkdtemp(join(tmpdir(), "install-tools-"));
const ran = join(home, "script-ran");

/** A package with a program, and every script that an installer might run. */
async function conda(name, claimedSize?) {
  const record = { name, version: "1.2", build: "0", build_number: 0, depends: [], subdir: condaPlatform() };
  const files = {
    [`bin/${name}`]: "#!/bin/sh\necho hello\n",
    [`bin/.${name}-post-link.sh`]: `touch ${ran}`,
    [`bin/.${name}-pre-link.sh`]: `touch ${ran}`,
    "etc/conda/activate.d/a.sh": `touch ${ran}; true`,
    filler: randomBytes(2e6),
  };
  const info = { "info/index.json": JSON.stringify(record), "info/files": Object.keys(files).join("\n") };
  for (const [path, content] of Object.entries({ ...files, ...info })) {
    await mkdir(dirname(join(home, name, path)), { recursive: true });
    await writeFile(join(home, name, path), content, { mode: 0o755 });
  }
  const file = `${name}-1.2-0.tar.bz2`;
  execFileSync("tar", ["-cjf", join(home, file), ...Object.keys({ ...files, ...info })], { cwd: join(home, name) });
  const bytes = await readFile(join(home, file));
  return [
    file,
    { ...record, size: claimedSize ?? bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") },
  ];
}
const packages = Object.fromEntries([await conda("greet"), await conda("vast", 1e12)]);

let trouble;
let cacheDir;
let said;
const server = createServer(async ({ url }, response) => {
  if (trouble === "down") response.writeHead(403).end();
  else if (url.endsWith("/repodata.json"))
    response.end(JSON.stringify({ packages: url.includes("noarch") ? {} : packages }));
  else if (!(basename(url) in packages)) response.writeHead(404).end();
  else response.end((await readFile(join(home, basename(url)))).subarray(trouble === "cut" ? 9 : 0));
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => rm(home, { recursive: true }).finally(() => server.close()));
beforeEach(async () => {
  [trouble, cacheDir, said] = [undefined, await mkdtemp(join(home, "cache-")), []];
  await writeFile(join(home, ".condarc"), `channel_alias: http://127.0.0.1:${server.address().port}\n`);
});

const env = { PATH: process.env.PATH, HOME: home };
const sandbox = () => openSandbox({ isolation: "bubblewrap", cacheDir, env, onProgress: (text) => said.push(text) });
const greet = (tools = { greet: "" }) =>
  sandbox().session({ runtime: "command", packages: {}, tools }, (session) => session.example("greet"));

test("a tool comes through the user's settings, with its size said first, and none of its scripts runs outside", async () => {
  expect(await greet()).toEqual({ ok: true, output: "hello" });
  expect(said[0]).toMatch(/^Downloading greet 1.2 from conda-forge: [23] MB, once$/);
  expect(existsSync(ran)).toBe(false);
  expect((await sandbox().kept()).map(({ label }) => label)).toContain("greet");
  await sandbox().free();
  expect(await readdir(join(cacheDir, "packages"))).toEqual([]);
  expect((await greet()).ok).toBe(true);
});

test.for([
  [{ greet: "", nope: "" }, "conda-forge has no nope for"],
  [{ greet: "2" }, "conda-forge has no greet=2 for"],
  [{ vast: "" }, "over the limit"],
])("%j is refused for good", async ([tools, message]) => {
  await expect(greet(tools)).rejects.toMatchObject({ permanent: true, message: expect.stringContaining(message) });
});

test.for(["down", "cut"])("a download that is %s says so and leaves nothing, and the next try works", async (how) => {
  trouble = how;
  await expect(greet()).rejects.toMatchObject({
    permanent: false,
    message: expect.stringContaining("Could not download greet"),
  });
  expect(await readdir(join(cacheDir, "packages"))).toEqual([]);
  trouble = undefined;
  expect((await greet()).ok).toBe(true);
});

test("a full disk says so, and the next try works once there is room", async () => {
  const program = `import { openSandbox } from "@coursewright/isolation"; import fs from "node:fs";
const cacheDir = process.argv[1], filler = cacheDir + "/filler";
const get = () => openSandbox({ isolation: "unisolated", cacheDir }).programsOf({ greet: "" }).then(() => "installed", (error) => error.message);
for (const left of [0, 30e6]) {
  fs.writeFileSync(filler, "");
  const { bavail, bsize } = fs.statfsSync(cacheDir);
  fs.writeFileSync(filler, Buffer.alloc(bavail * bsize - left));
  console.log(await get());
}
fs.rmSync(filler);
console.log(await get());`;
  const flags = ["--dev-bind", "/", "/", "--size", "150000000", "--tmpfs", cacheDir];
  const node = [process.execPath, "--input-type=module", "-e", program, cacheDir];
  const { stdout } = await promisify(execFile)("bwrap", [...flags, ...node], { env, cwd: import.meta.dirname });
  expect(stdout).toMatch(/^(The disk that keeps the tools is full.*\n){2}installed\n$/);
});

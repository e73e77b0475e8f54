import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmod, mkdtemp, readdir, readFile, readlink, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ExampleRun, IsolationName } from "@coursewright/contracts";
import type { Limits } from "@coursewright/runtimes";
import { marked, newMark, plain, startMarked, testSandbox } from "@coursewright/testkit/sandbox";
import { expect, onTestFinished, test, vi } from "vitest";

const PATIENTLY = { timeout: 60_000 };
const ATTEMPT = `import * as fs from "node:fs";
function attempt(action: () => unknown): string {
  try { action(); return "done"; } catch (error) { return String((error as { code: string }).code); }
}
`;

function run(isolation: IsolationName, code: string, limits?: Partial<Limits>): Promise<ExampleRun> {
  return testSandbox(isolation, limits).session(plain, (session) => session.example(code));
}

/** Open to every user, so that only the sandbox stands between a job and this folder. */
async function hostFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "coursewright-host-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await chmod(folder, 0o777);
  return folder;
}

/** What every way of running code promises, even with no isolation. */
export function supervisionSuite(isolation: IsolationName): void {
  test("hides the host's environment", async () => {
    vi.stubEnv("HOST_ONLY", "dummy");
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await run(isolation, "console.log(Object.keys(process.env).sort().join())")).toEqual({
      ok: true,
      output: expect.stringMatching(/^HOME,LANG,NO_COLOR,PACKAGES,PATH,PWD,(SHLVL,)?TMPDIR,TZ(,_)?$/),
    });
  });

  test("stops an endless loop", async () => {
    expect(await run(isolation, "for (;;);", { seconds: 2 })).toEqual({
      ok: false,
      output: expect.stringContaining("time limit of 2 s"),
    });
  });

  test("stops endless output, and the session goes on", async () => {
    const results = await testSandbox(isolation).session(plain, async (session) => [
      await session.example('for (;;) console.log("x".repeat(1000));'),
      await session.example('console.log("next");'),
    ]);
    expect(results).toEqual([
      { ok: false, output: "Stopped at the output limit of 1024 KB." },
      { ok: true, output: "next" },
    ]);
  });

  test("starts each run from clean folders", async () => {
    const code = `import { existsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
for (const path of ["left", tmpdir() + "/left"]) { console.log(existsSync(path)); writeFileSync(path, ""); }`;
    const results = await testSandbox(isolation).session(plain, (session) =>
      Promise.all([session.example(code), session.example(code)]),
    );
    expect(results).toEqual(Array(2).fill({ ok: true, output: "false\nfalse" }));
  });
}

/** What Docker and bubblewrap promise on top of that. Each hog has an end of its own, in case its limit fails. */
export function containmentSuite(isolation: IsolationName): void {
  test("cannot reach a listener on the host's loopback, but can reach its own", async () => {
    let connections = 0;
    const server = createServer((socket) => {
      connections++;
      socket.end();
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    await once(connect(port, "127.0.0.1").resume(), "close");

    const code = `import { once } from "node:events";
import { connect, createServer } from "node:net";
import { networkInterfaces } from "node:os";
const reach = (host: string) => once(connect(${port}, host), "connect").then(() => "reached", (error) => error.code);
console.log(Object.keys(networkInterfaces()).join(), await reach("127.0.0.1"));
await once(createServer().listen(${port}, "127.0.0.1"), "listening");
console.log(await reach("localhost"));
process.exit(0);`;
    expect(await run(isolation, code)).toEqual({ ok: true, output: "lo ECONNREFUSED\nreached" });
    expect(connections).toBe(1);
  });

  test("sees neither the host's files nor its processes", async () => {
    const file = join(await hostFolder(), "note.txt");
    await writeFile(file, "host only");
    const paths = JSON.stringify([file, import.meta.filename]);
    const code = `${ATTEMPT}
console.log(${paths}.map((path) => attempt(() => fs.readFileSync(path))).join());
console.log(fs.readlinkSync("/proc/self/ns/pid"));`;
    const { output } = await run(isolation, code);
    // A checkout under /root meets an image's own /root, which is closed.
    expect(output).toMatch(/^ENOENT,(ENOENT|EACCES)\npid:/);
    expect(output).not.toContain(await readlink("/proc/self/ns/pid"));
  });

  test("is not root, and can gain no privilege", async () => {
    const { output } = await run(isolation, `${ATTEMPT}console.log(fs.readFileSync("/proc/self/status", "utf8"));`);
    expect(output).toMatch(/^Uid:(\t[1-9]\d*){4}$/m);
    expect(output).toMatch(/^Gid:(\t[1-9]\d*){4}$/m);
    expect(output).toMatch(/^CapPrm:\t0+$/m);
    expect(output).toMatch(/^CapBnd:\t0+$/m);
    expect(output).toMatch(/^NoNewPrivs:\t1$/m);
  });

  test("is not the host's root under another name", async () => {
    const mark = newMark();
    await testSandbox(isolation).session(plain, async (session) => {
      // The end of the session stops this run.
      session.example(`${startMarked(mark)}setTimeout(() => {}, 80_000);`).catch(() => {});
      await expect.poll(() => marked(mark), PATIENTLY).toHaveLength(1);
      expect(await readFile(`/proc/${marked(mark)[0]}/status`, "utf8")).toMatch(/^Uid:(\t[1-9]\d*){4}$/m);
    });
    expect(marked(mark)).toHaveLength(0);
  });

  test("cannot write outside the work folder", async () => {
    const host = await hostFolder();
    const code = `${ATTEMPT}
for (const folder of [".", ${JSON.stringify(host)}, "", "/usr/bin", "node_modules"]) {
  console.log(attempt(() => fs.writeFileSync(folder + "/${randomUUID()}", "")));
}`;
    expect(await run(isolation, code)).toEqual({ ok: true, output: "done\nENOENT\nEROFS\nEROFS\nEROFS" });
    expect(await readdir(host)).toEqual([]);
  });

  test("cannot fill the disk", async () => {
    const code = `${ATTEMPT}
for (const folder of [".", "/tmp", "/dev/shm"]) {
  console.log(attempt(() => { for (let n = 0; n < 16; n++) fs.writeFileSync(folder + "/" + n, Buffer.alloc(2 ** 20)); }));
}`;
    expect(await run(isolation, code, { diskMb: 4 })).toEqual({ ok: true, output: "ENOSPC\nENOSPC\nENOSPC" });
  });

  test("stops a memory hog in a child process", async () => {
    const hog = "globalThis.kept = Buffer.alloc(2 ** 30, 1); setTimeout(() => {}, 20_000);";
    const code = `import { spawnSync } from "node:child_process"; spawnSync("node", ["-e", "${hog}"]);`;
    expect(await run(isolation, code, { memoryMb: 300 })).toEqual({
      ok: false,
      output: "Stopped at the memory limit of 300 MB.",
    });
  });

  test("stops runaway forking, and leaves none of its processes", async () => {
    const mark = newMark();
    const code = `import { spawn } from "node:child_process";
for (let n = 0; n < 500; n++) spawn("sleep", ["${mark}"], { detached: true, stdio: "ignore" }).on("error", () => {}).unref();`;
    expect(await run(isolation, code)).toEqual({
      ok: false,
      output: "Stopped at the limit of 128 processes and threads.",
    });
    expect(marked(mark)).toHaveLength(0);
  });

  test("ends a background process with its run", async () => {
    const mark = newMark();
    await testSandbox(isolation).session(plain, async (session) => {
      expect(await session.example(startMarked(mark))).toEqual({ ok: true, output: "" });
      await expect.poll(() => marked(mark), PATIENTLY).toHaveLength(0);
    });
  });

  test("an abort ends the run and rejects with its reason", async () => {
    const mark = newMark();
    const abort = new AbortController();
    const code = `${startMarked(mark)}setTimeout(() => {}, 80_000);`;
    const running = testSandbox(isolation).session(plain, (session) => session.example(code), abort.signal);
    await expect.poll(() => marked(mark), PATIENTLY).toHaveLength(1);
    abort.abort(new Error("Enough."));
    await expect(running).rejects.toThrow("Enough.");
    expect(marked(mark)).toHaveLength(0);
  });

  test("leaves no process when its caller is killed", async () => {
    const mark = newMark();
    const code = `${startMarked(mark)}setTimeout(() => {}, 80_000);`;
    const program = join(import.meta.dirname, "run-example.ts");
    const caller = spawn(process.execPath, [program, isolation, code], { stdio: "inherit" });
    onTestFinished(() => void caller.kill("SIGKILL"));
    await expect.poll(() => marked(mark), PATIENTLY).toHaveLength(1);
    caller.kill("SIGKILL");
    await expect.poll(() => marked(mark), PATIENTLY).toHaveLength(0);
  });
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { marked, newMark, testSandbox } from "@coursewright/testkit/sandbox";
import { describe, expect, onTestFinished, test } from "vitest";
import { folder } from "../runtimes-samples.ts";
import { named, PATIENTLY } from "./kill-service.ts";

const toolchain = { runtime: "valkey", packages: {} };
const files = folder({
  "setup.sh": "valkey-cli set stock 1",
  "by-hand.sh": ":",
  "a.test.sh": 'check "stock is 2" prints 2 valkey-cli get stock\nvalkey-cli set stock 99',
});

async function hostFolder() {
  const path = await mkdtemp(join(tmpdir(), "coursewright-host-"));
  onTestFinished(() => rm(path, { recursive: true }));
  await chmod(path, 0o777);
  return path;
}

/** What a learner's shell and an exercise's servers promise, in every isolation that confines. */
export function shellSuite(isolation, env): void {
  const sandbox = testSandbox(isolation, {}, env);
  async function type(state, lines) {
    const answer = async (word) => ({ text: `asked for ${word}\n`, code: 7 });
    const shell = await sandbox.shell({ toolchain, files, state, size: { rows: 24, columns: 200 }, answer });
    shell.write(Buffer.from(`${lines}\nexit\n`));
    return (await Promise.all([text(shell.output), shell.ended]))[0];
  }

  describe("a shell with a server", () => {
    test("keeps its state between visits, and a check judges a copy of it", async () => {
      const state = await hostFolder();
      const outcome = async () => (await sandbox.checkState(toolchain, files, state)).outcome;
      expect(await outcome()).toBe("failed");
      expect(await type(state, "valkey-cli incr stock; echo kept >note; learn check; echo code $?")).toMatch(
        /asked for check\s+code 7/,
      );
      expect([await outcome(), await outcome()]).toEqual(["passed", "passed"]);
      expect(await type(state, "cat note; valkey-cli get stock; ls -A . ~")).toMatch(
        /kept\s+"2"(?![\s\S]*(setup|test)\.sh)/,
      );
    });

    test("neither reaches a host's file, port or environment", async () => {
      const host = await hostFolder();
      await writeFile(join(host, "secret"), "host-secret", { mode: 0o666 });
      let visits = 0;
      const server = createServer((socket) => socket.end(String(++visits))).listen(0, "127.0.0.1");
      await once(server, "listening");
      onTestFinished(() => void server.close());
      const { port } = server.address();
      const tries = `cat ${host}/secret; touch ${host}/made "$TOOLS/made"; ls "$TOOLS/made"
valkey-cli -t 2 -p ${port} ping; valkey-cli migrate 127.0.0.1 ${port} stock 0 500
echo "links: $(sed -n 's/:.*//p' /proc/net/dev | xargs)."; env`;
      const inShell = await type(await hostFolder(), tries);
      const { output } = await sandbox.session(toolchain, (session) =>
        session.example(`set +e; valkey-cli set stock 1\n${tries}`),
      );
      for (const seen of [inShell, output]) {
        expect(seen).toMatch(/Read-only file system[\s\S]*Connection refused[\s\S]*IOERR[\s\S]*links: lo\./);
        expect(seen).not.toMatch(/host-secret|LEARN_E2E_TOOLS/);
      }
      expect([visits, await readdir(host)]).toEqual([0, ["secret"]]);
    });

    test.for(["shell", "run"])("kill -9 of whoever holds a %s leaves no process or server", async (what) => {
      const [mark, state] = [newMark(), await hostFolder()];
      const holder = spawn(
        process.execPath,
        [join(import.meta.dirname, "hold-open.ts"), isolation, what, state, mark],
        { env, stdio: "inherit" },
      );
      onTestFinished(() => void holder.kill("SIGKILL"));
      const left = () => [marked(mark).length, named(`server-${mark}`).length > 0];
      await expect.poll(left, PATIENTLY).toEqual([1, true]);
      holder.kill("SIGKILL");
      await expect.poll(left, { timeout: 40_000 }).toEqual([0, false]);
      if (what === "shell") expect(await type(state, "valkey-cli get stock")).toContain('"1"');
    });
  });
}

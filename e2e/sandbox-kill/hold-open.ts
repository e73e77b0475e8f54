// Holds a shell, or a run beside its servers, with a marked process in it, until this process is killed.
import { testSandbox } from "@coursewright/testkit/sandbox";

const [isolation, what, state, mark] = process.argv.slice(2);
const [sandbox, toolchain] = [testSandbox(isolation), { runtime: "valkey", packages: {} }];
const script = `valkey-cli config set proc-title-template server-${mark}; (setsid sleep ${mark} &); sleep 80\n`;

if (what === "shell") {
  const files = [
    { path: "setup.sh", content: "valkey-cli set stock 1" },
    { path: "by-hand.sh", content: ":" },
  ];
  const size = { rows: 24, columns: 80 };
  const shell = await sandbox.shell({ toolchain, files, state, size, answer: async () => ({ text: "", code: 0 }) });
  shell.output.resume();
  shell.write(Buffer.from(script));
} else await sandbox.session(toolchain, (session) => session.test([{ path: "a.test.sh", content: script }]));

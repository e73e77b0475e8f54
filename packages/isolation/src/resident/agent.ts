/**
 * Runs inside the sandbox, and starts commands there for as long as its standard input is open. Both ways, a message is a
 * line of JSON with a command's id. A command gets a process group, which ends with it, unless it is to `stay`.
 */
export const AGENT = String.raw`
const { spawn } = require("node:child_process");
const running = new Map();
const send = (message) => process.stdout.write(JSON.stringify(message) + "\n");
const killGroup = ({ pid }) => {
  try { process.kill(-pid, "SIGKILL"); } catch {}
};

function start({ id, command: [program, ...args], stay }) {
  const child = spawn(program, args, { detached: !stay, cwd: "/" });
  running.set(id, child);
  child.stdin.on("error", () => {});
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (bytes) => {
      if (send({ id, [name]: bytes.toString("base64") })) return;
      child[name].pause();
      process.stdout.once("drain", () => child[name].resume());
    });
  }
  const end = () => running.delete(id) && send({ id, ended: true });
  child.on("error", end).on("close", end).on("exit", () => {
    killGroup(child);
    // A process that left the group may still hold the pipes.
    setTimeout(end, 1000).unref();
  });
}

process.stdout.setMaxListeners(0);
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const message = JSON.parse(line);
  const child = running.get(message.id);
  if (message.command) start(message);
  if (message.input) child?.stdin.write(Buffer.from(message.input, "base64"));
  if (message.isLast) child?.stdin.end();
}).on("close", () => {
  running.forEach(killGroup);
  process.exit(0);
});
send({ id: 0 });
`;

import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import type { ModelReply, ModelRequest } from "../engine.ts";
import { openEngine } from "../open-engine.ts";
import { requestText } from "../request-text.ts";

const REQUEST: ModelRequest = {
  step: "plan/a1",
  model: "m; echo $HOME",
  instruction: "Plan a course.",
  input: "It's `$(docs)`.",
  schema: { type: "object", description: "A plan." },
  maxOutputTokens: 1000,
};
const KEY = "a-dummy-key-0123456789-0123456789";

async function run(
  command: string,
  changes: Partial<ModelRequest> = {},
  signal = new AbortController().signal,
): Promise<ModelReply> {
  const env = {
    PATH: process.env.PATH,
    LEARN_MODEL_COMMAND: command,
    LEARN_TOKEN: "dummy-token",
    SOME_API_KEY: KEY,
    ANTHROPIC_API_KEY: "a",
    CODEX_API_KEY: "b",
    GEMINI_API_KEY: "c",
  };
  return (await openEngine("command", env))({ ...REQUEST, ...changes }, signal);
}

test("the program reads the whole request, and usage is four bytes a token", async () => {
  const tokens = Math.ceil(requestText(REQUEST).length / 4);
  const reply = await run("cat");
  expect(reply).toMatchObject({ stop: "done", text: requestText(REQUEST), usage: { input: tokens, output: tokens } });
  for (const part of [REQUEST.instruction, REQUEST.input, JSON.stringify(REQUEST.schema)])
    expect(reply.text).toContain(part);
});

test("it runs in an empty folder that is then removed, and knows its step and model but not our token", async () => {
  const { text } = await run(
    'printf "%s|" "$PWD" "$(ls -A)" "$LEARN_STEP" "$LEARN_MODEL" "$LEARN_TOKEN"; touch left-behind',
  );
  const [folder = "", ...rest] = text.split("|");
  expect(rest).toEqual(["", REQUEST.step, REQUEST.model, "", ""]);
  expect(folder).toContain("learn-model-");
  expect(existsSync(folder)).toBe(false);
});

test("a provider's key, which an agent would bill, is passed on only to a call that has a price", async () => {
  const command = 'printf "keys: $ANTHROPIC_API_KEY$CODEX_API_KEY$GEMINI_API_KEY"';
  expect((await run(command)).text).toBe("keys: ");
  expect((await run(command, { maxPrice: { input: 1, output: 2 } })).text).toBe("keys: abc");
});

const REPLY = JSON.stringify({ lesson: "You hit your rate limit:\n```js\nwait();\n```\n" }, null, 2);
const fenced = (info: string): string => `\`\`\`${info}\n${REPLY}\n\`\`\``;

test.each([
  ["no fence", REPLY],
  ["a fence", `${fenced("json")}\n`],
  ["a bare fence with Windows line ends", `${fenced("")}\n`.replaceAll("\n", "\r\n")],
  ["words around a fence", `Here it is:\n\n${fenced("json")}\n\nAnything else?`],
])("a reply with %s is read, with the fences inside it", async (_name, input) => {
  const { text } = await run(`cat <<'END'\n${input}\nEND`);
  expect(JSON.parse(text)).toEqual(JSON.parse(REPLY));
});

test("of two fenced blocks neither is taken for the reply", async () => {
  const input = `${fenced("json")}\nOr:\n${fenced("json")}\n`;
  expect((await run(`cat <<'END'\n${input}END`)).text).toBe(input);
});

test("it need not read its input", async () => {
  expect((await run("echo {}", { input: "x".repeat(2_000_000) })).text).toBe("{}\n");
});

test("endless output is cut at the limit", async () => {
  const reply = await run("yes");
  expect(reply).toMatchObject({ stop: "length", usage: { output: 1000 } });
  expect(reply.text).toHaveLength(4000);
});

test("silence is a glitch, and a key in the reply is hidden", async () => {
  expect((await run("true")).stop).toBe("glitch");
  expect((await run('printf "$SOME_API_KEY"')).text).toBe("[redacted]");
});

test.each([
  ["./no-such-program", "needs-user", /full path/],
  ["echo 'Not logged in' ; exit 1", "needs-user", /Not logged in.*\nSign in/],
  [
    "echo 'An update is out' >&2; echo \"You've hit your session limit · resets 5pm\"; exit 1",
    "needs-user",
    /resets 5pm/,
  ],
  ['echo "You\'ve hit your weekly limit"', "needs-user", /weekly limit.*\n.*limit resets/],
  [
    'yes | head -c 99999 >&2; echo "crashed with $SOME_API_KEY" >&2; exit 3',
    "transient",
    /ended with 3.*crashed with \[redacted\]/,
  ],
])("%s fails as %s", async (command, fault, message) => {
  await expect(run(command)).rejects.toMatchObject({ fault, message: expect.stringMatching(message) });
});

test("a background job does not hold up the reply", async () => {
  expect((await run("sleep 600 & echo {}")).text).toBe("{}\n");
});

test("an abort ends the program's children too", async () => {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const child = `require("net").connect(${(server.address() as AddressInfo).port}, "127.0.0.1")`;
  const controller = new AbortController();
  const asked = run(`"${process.execPath}" -e '${child}' & wait`, {}, controller.signal);
  const [socket] = await once(server, "connection");
  const childEnded = once(socket.resume(), "close");
  controller.abort();
  await expect(asked).rejects.toMatchObject({ fault: "transient", maybeBilled: true });
  await childEnded;
});

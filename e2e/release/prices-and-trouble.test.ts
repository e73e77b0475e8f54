import { TALLY } from "@coursewright/testkit";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { afterAll, expect, test } from "vitest";
import { inTerminal, openTerminal } from "../in-terminal.ts";

const provider = await startScriptedProvider("openai");
const settings = { ...provider.env, LEARN_SANDBOX: "off", LEARN_RETRY_MS: "20000" };
const { learn, home, env, close } = await setUpLaptop(settings);
afterAll(() => Promise.all([close(), provider.close()]));

const BUILD = [TALLY.request, "--docs", "docs", "--lessons", "1", "--engine", "openai", "--model", "qwen3"];

test("a server on this machine gets no call until it has a price, which a terminal asks for once", async () => {
  expect(await learn([...BUILD, "--yes"])).toMatchObject({ code: 2, stderr: expect.stringContaining("LEARN_PRICES") });
  expect(provider.calls).toEqual([]);

  const typed = [
    ["Price of qwen3@127.0.0.1", "free"],
    ["That is not a price", "1,2"],
  ];
  expect((await inTerminal([...BUILD, "--dry-run"], typed, { cwd: home, env })).code).toBe(0);
  const built = await learn([...BUILD, "--yes", "--wait", "--json"]);
  expect(JSON.parse(built.stdout).spentUsd).toBeGreaterThan(0);
});

test("a provider that fails shows at once, and a stop ends the wait", async () => {
  provider.fault = () => "unavailable";
  const terminal = openTerminal([...BUILD, "--yes", "--fresh"], { cwd: home, env });
  await terminal.shows(/The provider is .* \(try 2 of \d+\)/);
  expect((await learn(["stop"])).code).toBe(0);
  expect((await terminal.ended).code).toBe(3);
});

import { readdir } from "node:fs/promises";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { afterAll, expect, test } from "vitest";
import { inTerminal } from "../in-terminal.ts";

const provider = await startScriptedProvider();
const { learn, home, env, close } = await setUpLaptop(provider.env, { bare: true });
afterAll(() => Promise.all([close(), provider.close()]));

const ASKS = "which may cost money? [y/N]";

test("a guessed command costs nothing: no flag and no pipe confirms it, and Enter in a terminal is a no", async () => {
  const guess = ["remove", "3e91286f", "--docs", "docs", "--yes", "--wait"];
  const piped = await learn([...guess, "--json"], { input: "y\n" });
  expect(piped.code).toBe(2);
  expect(JSON.parse(piped.stdout).error).toContain("There is no command remove.");

  expect((await inTerminal(guess, [[ASKS, ""]], { cwd: home, env })).code).toBe(2);
  expect(provider.calls).toEqual([]);
  expect(await readdir(home)).toEqual(["docs"]);
});

test("a request in a script that has no spaces goes on once it is confirmed", async () => {
  const words = ["我想学习Tally", "--docs", "docs", "--dry-run"];
  const { code, screen } = await inTerminal(words, [[ASKS, "y"]], { cwd: home, env });
  expect(screen).toContain("amber");
  expect(code).toBe(0);
});

import { readdir } from "node:fs/promises";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { afterAll, expect, test } from "vitest";

const provider = await startScriptedProvider();
const { learn, home, close } = await setUpLaptop(provider.env, { bare: true });
afterAll(() => Promise.all([close(), provider.close()]));

const NO_KEY = { GEMINI_API_KEY: "", GOOGLE_API_KEY: "" };

test.concurrent.for(
  [
    [[""], "Say what you want to learn"],
    [["--docs", "docs"], "Say what you want to learn"],
    [["x ".repeat(1001)], "over the limit of 2000"],
    [["Learn Tally", "--docs", "no/such"], "The docs path no/such does not exist."],
    [["Learn Tally", "--docs", "ftp://example.test/"], "must be an http or https URL"],
    [["Learn Tally", "--lesons", "3"], "unknown option '--lesons' (Did you mean --lessons?)"],
    [["Learn Tally", "--lessons", "0"], "It must be a whole number from 1 to 30."],
    [["Learn Tally", "--cap", ""], "It must be US dollars, above 0"],
    [["Learn Tally", "--engine", "gpt"], "It must be one of gemini, bedrock"],
    [["Learn Tally", "--engine", "replay"], "needs --record DIR"],
    [["Learn Tally", "--out", "docs"], "already holds other files"],
    [["Learn Tally", "--skills", "docs"], "holds no skills"],
    [["chek"], "Did you mean learn check?"],
    [["check"], "This folder is not in a course."],
    [["Learn Tally"], "Set GEMINI_API_KEY; or set up AWS credentials", NO_KEY],
    [
      ["Learn Tally"],
      "LEARN_SANDBOX=unisolated",
      { LEARN_SANDBOX: "auto", PATH: "/nowhere", DOCKER_HOST: `unix://${home}/none.sock` },
    ],
    [["Learn Tally"], "set LEARN_TOKEN", { LEARN_URL: "http://127.0.0.1:1" }],
  ].map(([args, says, env]) => [says, args, env]),
)("one clear line, exit code 2, nothing spent or written: %s", async ([says, args, env], { expect }) => {
  const { code, stdout, stderr } = await learn(args, { env });

  expect(stderr).toMatch(/^learn: .*\n$/);
  expect(stderr).toContain(says);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(await readdir(home)).toEqual(["docs"]);
  expect(provider.calls).toEqual([]);
});

test.concurrent.for([
  [["status", "--json"], "This folder is not in a course."],
  [["status", "--loud", "--json"], "unknown option '--loud'"],
])("with --json an error is JSON too: %s", async ([args, says], { expect }) => {
  const { code, stdout, stderr } = await learn(args);

  expect(JSON.parse(stdout)).toEqual({ error: expect.stringContaining(says) });
  expect({ code, stderr }).toEqual({ code: 2, stderr: `learn: ${JSON.parse(stdout).error}\n` });
});

test("with no course, the bare command says how to begin", async () => {
  expect(await learn([])).toMatchObject({ code: 0, stdout: expect.stringContaining("learn demo") });
  expect(JSON.parse((await learn(["--json"])).stdout)).toEqual({ courses: [] });
  expect(await learn(["check", "--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("[lesson]") });
});

test("read prints a page as the researcher sees it", async () => {
  const { code, stdout } = await learn(["read", "docs/amber.md"]);
  expect(code).toBe(0);
  expect(stdout).toContain("## Limit\n\nCounting with amber ends at 110");
});

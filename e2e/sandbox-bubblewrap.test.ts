import { plain, testSandbox } from "@coursewright/testkit/sandbox";
import { beforeAll, expect, test } from "vitest";
import { containmentSuite, supervisionSuite } from "./sandbox-kill/containment-suite.ts";
import { shellSuite } from "./sandbox-kill/shell-suite.ts";

beforeAll(() => testSandbox("bubblewrap").prepare(plain));

supervisionSuite("bubblewrap");
containmentSuite("bubblewrap");
shellSuite("bubblewrap", process.env);

test("a job cannot make a user namespace of its own", async () => {
  const code = `import { spawnSync } from "node:child_process";
console.log(spawnSync("unshare", ["--user", "true"], { encoding: "utf8" }).stderr);`;
  const { output } = await testSandbox("bubblewrap").session(plain, (session) => session.example(code));
  expect(output).toContain("unshare failed");
});

test("jobs run on this Node, whatever other one the system has", async () => {
  const code = "console.log(process.version)";
  const { output } = await testSandbox("bubblewrap").session(plain, (session) => session.example(code));
  expect(output).toBe(process.version);
});

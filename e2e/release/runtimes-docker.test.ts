import { join } from "node:path";
import type { Toolchain } from "@coursewright/contracts";
import { latestProviderVersion } from "@coursewright/exercises";
import { openSandbox } from "@coursewright/isolation";
import { testCache } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { cart, pet, pinnedModule, renamed } from "../runtimes-samples.ts";

const wheels = join(process.env.LEARN_E2E_TOOLS ?? "", "wheels");
const env = { ...process.env, PIP_CONFIG_FILE: "/dev/null", PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels };
const sandbox = openSandbox({ isolation: "docker", cacheDir: testCache, env, limits: { seconds: 90 } });

test("Python runs on the image's interpreter", async () => {
  const toolchain: Toolchain = { runtime: "python", packages: {} };
  await sandbox.session(toolchain, async (session) => {
    expect((await session.test(cart("return sum(prices)"))).outcome).toBe("passed");
    expect((await session.test(cart("return 5"))).tests.map((one) => one.passed)).toEqual([true, false]);
    expect(await session.example("print(1 + 1)")).toEqual({ ok: true, output: "2" });
  });
  expect(await sandbox.toolVersion(toolchain)).toEqual({ tool: "Python", version: expect.stringMatching(/^3\.13\./) });
});

test("Terraform runs with a provider from the user's mirror", async () => {
  const packages = { "hashicorp/random": (await latestProviderVersion("hashicorp/random")) ?? "" };
  await sandbox.session({ runtime: "terraform", packages }, async (session) => {
    expect((await session.test(pet("var.words"))).outcome).toBe("passed");
    expect((await session.test(pet("2"))).outcome).toBe("failed");
  });
});

test("commands run with Terraform and git", async () => {
  await sandbox.session({ runtime: "command", packages: {} }, async (session) => {
    expect((await session.test(renamed("terraform state mv terraform_data.old terraform_data.new"))).outcome).toBe(
      "passed",
    );
    expect((await session.test(renamed(""))).outcome).toBe("failed");
    expect((await session.test(pinnedModule("?ref=v1.0.0"))).outcome).toBe("passed");
  });
});

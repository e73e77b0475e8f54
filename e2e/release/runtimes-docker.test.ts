import { testSandbox } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { channelSettings } from "../conda-channel.ts";
import { cart, pet, pinnedModule, renamed } from "../runtimes-samples.ts";

const sandbox = testSandbox("docker", {}, { ...process.env, ...channelSettings() });

test("Python runs", async () => {
  await sandbox.session({ runtime: "python", packages: {} }, async (session) => {
    expect((await session.test(cart("return sum(prices)"))).outcome).toBe("passed");
    expect((await session.test(cart("return 5"))).tests.map((one) => one.passed)).toEqual([true, false]);
    expect(await session.example("print(1 + 1)")).toEqual({ ok: true, output: "2" });
  });
});

test("Terraform runs with a provider from the user's mirror", async () => {
  const [version] = await sandbox.releasesOf({ runtime: "terraform", packages: {} }, "hashicorp/random");
  await sandbox.session({ runtime: "terraform", packages: { "hashicorp/random": version } }, async (session) => {
    expect((await session.test(pet("var.words"))).outcome).toBe("passed");
    expect((await session.test(pet("2"))).outcome).toBe("failed");
  });
});

test("commands run with Terraform and git", async () => {
  await sandbox.session({ runtime: "command", packages: {} }, async (session) => {
    const moved = await session.test(renamed("terraform state mv terraform_data.old terraform_data.new"));
    expect(moved.outcome).toBe("passed");
    expect((await session.test(renamed(""))).outcome).toBe("failed");
    expect((await session.test(pinnedModule("?ref=v1.0.0"))).outcome).toBe("passed");
  });
});

import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { Machine } from "../testing/machine.ts";

test.for([
  ["npm install in the checkout", { npm_command: "install" }, ""],
  ["npm's install in its clone", { npm_command: "install", npm_config_global: "true", _PACOTE_NO_PREPARE_: "git" }, ""],
  ["npm pack", { npm_command: "pack" }, "built"],
  ["an install from elsewhere", { npm_command: "install", npm_config_local_prefix: "/" }, "built"],
])("only packing builds the package: %s", async ([, env, stdout]) => {
  const machine = new Machine();
  cpSync(new URL("./prepare.sh", import.meta.url), machine.path("prepare.sh"));
  machine.write("my checkout/scripts/package/build.ts", 'console.log("built");');
  Object.assign(machine.env, { npm_config_local_prefix: machine.checkout }, env);

  const run = machine.start("sh", "-c", 'cd "$0" && sh ../prepare.sh', machine.checkout);
  expect(await run.ended).toMatchObject({ status: 0, stdout });
});

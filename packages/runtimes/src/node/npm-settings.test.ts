import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { npmSettings } from "./npm-settings.ts";

test("carries the registry, login and certificates into a container, and nothing else", async () => {
  const home = await mkdtemp(join(tmpdir(), "npm-settings-"));
  onTestFinished(() => rm(home, { recursive: true }));
  await writeFile(join(home, "ca.pem"), "CERTIFICATE");
  const npmrc = `registry=http://localhost/\n//localhost/:_authToken=\${TOKEN}\nprefix=/opt\ncafile=${home}/ca.pem\n`;
  await writeFile(join(home, ".npmrc"), npmrc);
  const env = { HOME: home, TOKEN: "dummy", NO_PROXY: "localhost", npm_config_cache: "/cache" };
  expect(await npmSettings(env, "/inside", (path) => readFile(path ?? "", "utf8").catch(() => ""))).toEqual({
    files: [
      { path: ".npmrc", content: "registry=http://localhost/\n//localhost/:_authToken=dummy\n" },
      { path: "certificates.pem", content: "CERTIFICATE\n" },
    ],
    env: { NO_PROXY: "localhost", NODE_EXTRA_CA_CERTS: "/inside/certificates.pem" },
  });
});

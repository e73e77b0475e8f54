import { InstallError } from "@coursewright/runtimes";
import { expect, test } from "vitest";
import { pinToolchain } from "./pin-toolchain.ts";

const CHANNEL = { postgresql: ["18.1", "15.9", "15.2"], go: ["1.25.3"], jq: ["1.8.1"] };
const registries = {
  pinTools: async (tools) =>
    Object.fromEntries(
      Object.entries(tools).map(([name, line]) => {
        const found = (CHANNEL[name] ?? ["1.0"]).find((version) => !CHANNEL[name] || version.startsWith(line));
        if (!found) throw new InstallError("There is none.", { permanent: true });
        return [name, found];
      }),
    ),
  releasesOf: async (_, name) => (name === "fastify" ? ["5.2.0", "4.29.1", "4.28.0"] : []),
};
const wish = { packages: [], tools: [], pinned: {}, version: null };

test.for([
  ["15.2", "15.2"],
  ["15.99", "15.9"],
  ["15", "15.9"],
  ["9.6", "18.1"],
  [null, "18.1"],
])("docs of PostgreSQL %s are checked on %s", async ([version, pinned]) => {
  const { toolchain } = await pinToolchain(registries, {
    ...wish,
    runtimes: ["postgresql"],
    subject: "PostgreSQL",
    version,
  });
  expect(toolchain.tools.postgresql).toBe(pinned);
});

test("the subject's version is not put on another tool", async () => {
  const asked = { ...wish, runtimes: ["command"], tools: ["jq", "postgresql"], subject: "jq", version: "15" };
  expect((await pinToolchain(registries, asked)).toolchain.tools).toMatchObject({ jq: "1.8.1", postgresql: "18.1" });
});

test("a library follows the docs unless the user pinned it, and one that does not exist is named", async () => {
  const asked = {
    ...wish,
    runtimes: ["typescript"],
    packages: ["nope", "fastify"],
    subject: "Fastify",
    version: "4.28",
  };
  expect(await pinToolchain(registries, asked)).toEqual({
    toolchain: { runtime: "typescript", packages: { fastify: "4.28.0" } },
    unknownPackages: ["nope"],
  });
  const { toolchain } = await pinToolchain(registries, { ...asked, pinned: { fastify: "5.0.0" } });
  expect(toolchain.packages).toEqual({ fastify: "5.0.0" });
});

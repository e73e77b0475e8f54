import { until } from "@coursewright/testkit/platform";
import { afterAll, describe } from "vitest";
import { LABEL } from "../../packages/isolation/src/docker/container.ts";
import { backupSuite } from "../compose/backup-suite.ts";
import { faultSuite } from "../compose/fault-suite.ts";
import { gatewaySuite } from "../compose/gateway-suite.ts";
import { serverForFile } from "../compose/server-for-file.ts";
import { docker, linesOf } from "../compose/start-compose.ts";

const sandboxes = async () => linesOf(await docker("ps", "--quiet", "--filter", `label=${LABEL}`));
const earlierSandboxes = await sandboxes();
const { server, undisturbed } = await serverForFile();

describe("a course finishes the same, and pays again only for calls in flight, after", () => {
  faultSuite(server, undisturbed);
  afterAll(() =>
    until("no exercise's container is left", async () => (await sandboxes()).length <= earlierSandboxes.length),
  );
});

describe("backup and restore", () => backupSuite(server, undisturbed));

describe("the gateway", () => gatewaySuite(server));

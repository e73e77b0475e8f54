import { testSandbox } from "@coursewright/testkit/sandbox";
import { auditCases } from "./audit-cases.ts";
import { channelSettings } from "./conda-channel.ts";
import { mirroredEnv } from "./mirrors.ts";
import { shellSuite } from "./sandbox-kill/shell-suite.ts";

const env = { ...(await mirroredEnv()), ...channelSettings() };

await auditCases("first", testSandbox("docker", {}, env), ["go", "valkey"]);
shellSuite("docker", env);

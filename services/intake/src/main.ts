import { fileURLToPath } from "node:url";
import { runService } from "@coursewright/platform";
import { demoFrom } from "./demo.ts";
import { intakeService } from "./service.ts";

const demo = demoFrom(fileURLToPath(new URL("../../../apps/cli/demo", import.meta.url)));

await runService((env) => intakeService(env, { demo }));

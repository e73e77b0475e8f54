import { runtimeSuite } from "../node-runtimes/runtime-suite.ts";

runtimeSuite("docker");

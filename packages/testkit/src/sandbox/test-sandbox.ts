import { join } from "node:path";
import type { IsolationName } from "@coursewright/contracts";
import { openSandbox, type Sandbox } from "@coursewright/isolation";
import type { Limits } from "@coursewright/runtimes";

/** Shared by all test files and kept between runs. The tests of installing use empty folders instead. */
export const testCache = join(import.meta.dirname, "../../../../node_modules/.cache/coursewright-exercises");

/** The time limit is long, so that a busy machine cannot change an outcome. */
export function testSandbox(isolation: IsolationName, limits: Partial<Limits> = {}, env = process.env): Sandbox {
  return openSandbox({ isolation, env, cacheDir: testCache, limits: { seconds: 90, ...limits } });
}

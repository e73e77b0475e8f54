import {
  keepsCoursesPrivate,
  refusesBadInput,
  refusesBadTokens,
  resumesEventStreams,
} from "@coursewright/testkit/gateway";
import { test } from "vitest";
import { IN_JAVASCRIPT } from "./in-javascript.ts";
import type { Server } from "./start-server.ts";

/** The checks that the gateway's own tests make in one process, made here on its container. */
export function gatewaySuite(server: Server): void {
  test("answers no route under /v1 without a valid token", () => refusesBadTokens(server));

  test("shows nobody a course that is neither theirs nor shared with them", () => {
    server.provider.script = {};
    return keepsCoursesPrivate(server);
  });

  test("answers bad and oversized bodies with a 4xx that names the cause", () => {
    server.provider.script = IN_JAVASCRIPT;
    return refusesBadInput(server, { runs: 10 });
  });

  test("lets a client that keeps reconnecting see each event once", () => {
    server.provider.script = IN_JAVASCRIPT;
    return resumesEventStreams(server);
  });
}

import { keepsCoursesPrivate, refusesBadInput } from "@coursewright/testkit/gateway";
import { stackForFile, TOKEN } from "@coursewright/testkit/stack";
import { test } from "vitest";

const target = { url: (await stackForFile()).url, token: TOKEN };

test("no route shows another person's course, or lets a member change one", () => keepsCoursesPrivate(target));

test("bad input gets a 4xx that names the cause", () => refusesBadInput(target));

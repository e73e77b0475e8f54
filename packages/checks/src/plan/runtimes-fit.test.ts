import { expect, test } from "vitest";
import { runtimesFit } from "./runtimes-fit.ts";

test.each([
  [null, "`for_each`", 0],
  [null, "`expect_failures`", 1],
  ["command", "`expect_failures`", 0],
  ["python", "`for_each`", 1],
])("in a Terraform course, a lesson with the runtime %s that teaches %s has %i findings", (runtime, concept, count) => {
  const lessons = [{ id: "u1-l1", title: "Modules", runtime, teaches: [concept] }];
  const plan = { toolchain: { runtime: "terraform", packages: {} }, units: [{ lessons }] };
  expect(runtimesFit({ plan })).toHaveLength(count);
});

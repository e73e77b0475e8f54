import { createHash } from "node:crypto";
import { FAULTS } from "@coursewright/testkit/providers";
import { startStack } from "@coursewright/testkit/stack";
import { expect, onTestFinished, test } from "vitest";

test.each([
  ["gemini", {}],
  ["bedrock", {}],
  ["openai", { model: "a-local-model", price: { input: 1, output: 2 } }],
])("a course builds through the %s SDK with one call in five failing in the documented ways", async (name, wishes) => {
  const { build, provider, close } = await startStack({ provider: name, env: { LEARN_MODEL_TIMEOUT_MS: "20000" } });
  onTestFinished(close);
  const calm = await build({ lessons: 10, ...wishes });
  provider.reset();

  const ways = FAULTS[name].passing;
  const failed = new Set();
  provider.fault = () => {
    if (provider.calls.length % 5 !== 0) return undefined;
    const way = ways[(provider.calls.length / 5) % ways.length];
    failed.add(way);
    return way;
  };
  const unitsOf = ({ files }) =>
    createHash("sha256")
      .update(JSON.stringify([...files].filter(([path]) => path.startsWith("units/"))))
      .digest("hex");
  while (failed.size < ways.length) {
    const course = await build({ lessons: 10, ...wishes });
    expect(course).toMatchObject({ status: "ready", reason: null });
    expect(unitsOf(course)).toBe(unitsOf(calm));
    expect(course.spentUsd).toBeLessThan(course.capUsd);
  }
  expect(provider.calls.filter(({ rejection }) => rejection)).toEqual([]);
  expect(provider.calls.filter(({ fault }) => fault).length).toBe(Math.floor(provider.calls.length / 5));
});

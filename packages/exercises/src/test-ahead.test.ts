import { expect, test } from "vitest";
import { keyOf, testAhead } from "./test-ahead.ts";

const NAMES = ["step 1: a", "step 2: b", "step 3: c"];
const filesOf = (content) => [{ path: "a.ts", content }];
const solved = { files: filesOf("solution"), result: { tests: NAMES.map((name) => ({ name })) }, kept: [] };

test("a wrong answer meets only its step's tests, unless the solution needs earlier ones to pass those", async () => {
  const asked = [];
  const testTogether = async (variants) =>
    variants.map(({ files: [{ content }], skip }) => {
      asked.push([content, skip.length]);
      const lacksSetUp = !skip.includes(NAMES[2]) && skip.includes(NAMES[1]);
      return { outcome: content === "solution" && !lacksSetUp ? "passed" : "failed" };
    });
  const trials = [
    { files: filesOf("stub"), step: "step-2", quick: false },
    { files: filesOf("two"), step: "step-2", quick: true },
    { files: filesOf("three"), step: "step-3", quick: true },
  ];
  const ahead = await testAhead({ testTogether }, trials, solved);

  expect(asked.join(" ")).toBe("stub,1 two,2 three,2 solution,2 solution,2 solution,0");
  expect(trials.map(({ files }) => ahead.has(keyOf(files)))).toEqual([true, true, false]);
});

test.each([
  ["slow", [false, true, true]],
  ["x", [false, false, false]],
])("when a shared run gives nothing because of %s, the quick variants get one more", async (spoiler, expected) => {
  let runs = 0;
  async function testTogether(variants) {
    runs++;
    const codes = variants.map(({ files }) => files[0].content);
    return codes.includes(spoiler) ? [] : codes.map((code) => ({ outcome: code === "solution" ? "passed" : "failed" }));
  }
  const trials = ["slow", "x", "y"].map((code) => ({ files: filesOf(code), quick: code !== "slow", step: "step-1" }));
  const ahead = await testAhead({ testTogether }, trials, solved);

  expect([trials.map(({ files }) => ahead.has(keyOf(files))), runs]).toEqual([expected, 2]);
});

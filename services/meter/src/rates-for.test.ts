import { type ModelChoice, NO_USAGE } from "@coursewright/contracts";
import { expect, test } from "vitest";
import { costOf, ratesFor, worstCase } from "./rates-for.ts";

const TODAY = new Date("2026-12-25T12:00:00Z");
const BEDROCK: ModelChoice = { engine: "bedrock", model: "", cheaper: null, free: false, given: null };
const SONNET = "global.anthropic.claude-sonnet-5-5";
const RATES = { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5 };

test("each kind of token has its own rate, and a cost is rounded up to a whole micro-dollar", () => {
  expect(ratesFor(BEDROCK, SONNET, TODAY, 0)).toEqual(RATES);
  expect(costOf({ input: 1000, output: 100, cacheRead: 11, cacheWrite: 10 }, RATES)).toBe(3027);
  expect(costOf({ ...NO_USAGE, cacheRead: 100 }, { ...RATES, cacheRead: 0.07 })).toBe(7);
});

test("the worst case writes all its input to the cache", () => {
  expect(worstCase(1000, 100, RATES)).toBe(3500);
});

test("a regional profile costs a tenth more, and other profiles have no known price", () => {
  const outputRate = (profile: string) => ratesFor(BEDROCK, SONNET.replace("global", profile), TODAY, 0)?.output;
  expect(["us", "eu", "us-gov", "constructor"].map(outputRate)).toEqual([11, 11, undefined, undefined]);
});

test("a long input multiplies every rate of a model that says so", () => {
  const outputRate = (input: number) => ratesFor(BEDROCK, "global.anthropic.claude-haiku-5-5", TODAY, input)?.output;
  expect([100_000, 100_001].map(outputRate)).toEqual([0.5, 2.5]);
});

test("a given price beats the list for the writer, and only fills a gap for another model", () => {
  const outputRate = (model: string, onlyIfUnknown: boolean) =>
    ratesFor({ ...BEDROCK, given: { price: { input: 1, output: 7 }, onlyIfUnknown } }, model, TODAY, 0)?.output;
  expect([outputRate(SONNET, false), outputRate(SONNET, true), outputRate("new", true)]).toEqual([7, 10, 7]);
});

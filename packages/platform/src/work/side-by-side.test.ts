import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Park, Postpone } from "./outcomes.ts";
import { sideBySide } from "./side-by-side.ts";

test("results come in the order given, not the order of arrival", async () => {
  expect(await sideBySide([setImmediate("slow"), Promise.resolve("quick")])).toEqual(["slow", "quick"]);
});

test("a failure is thrown only when every part has ended", async () => {
  const ended: string[] = [];
  const slow = setImmediate().then(() => ended.push("slow"));
  await expect(sideBySide([Promise.reject(new Error("quick")), slow])).rejects.toThrow("quick");
  expect(ended).toEqual(["slow"]);
});

test("a failure goes before any wait, and a short wait before a long one", async () => {
  const [long, short, failure] = [new Postpone("Long.", 60_000), new Postpone("Short."), new Park("No key.")];
  const thrownBy = (...errors) => sideBySide(errors.map((error) => Promise.reject(error))).catch((error) => error);
  expect(await thrownBy(long, short)).toBe(short);
  expect(await thrownBy(long, short, failure)).toBe(failure);
});

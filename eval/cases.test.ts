import { expect, test } from "vitest";
import { loadSittings, plant } from "./cases.ts";
import { loadGoodWork } from "./good-work.ts";

const good = await loadGoodWork();

test("every fault can be planted, and changes the work", () => {
  const faults = loadSittings().flatMap((cases) => cases.flatMap((each) => each.faults));
  expect(faults.length).toBeGreaterThan(0);
  for (const fault of faults) expect(plant(good, [fault]), fault.what).not.toEqual(good);
});

test("an edit that finds nothing is an error", () => {
  const edits = [{ path: "plan.title", find: "no such words", replace: "" }];
  expect(() => plant(good, [{ edits }])).toThrow("plan.title changes nothing");
});

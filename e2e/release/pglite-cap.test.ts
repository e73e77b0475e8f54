import { checkCapHolds } from "@coursewright/testkit/cap-property";
import { startTestbed } from "@coursewright/testkit/platform";
import { afterAll, expect, test } from "vitest";

const bed = await startTestbed();
afterAll(bed.close);

test("under parallel calls, two meters, crashes and time-outs, the bill exceeds neither the cap nor the ledger", async () => {
  const tally = await checkCapHolds(bed, 4);
  expect(Object.entries(tally).filter(([, count]) => count === 0)).toEqual([]);
}, 600_000);

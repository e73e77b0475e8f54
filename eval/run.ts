// Plants known faults in good work, and counts what the code checks and the reviewer catch. See docs/figures.md.
import { randomUUID } from "node:crypto";
import { join, resolve } from "node:path";
import { messageOf, oneLine, RecordedCall } from "@coursewright/contracts";
import { intakeService } from "@coursewright/intake";
import { meterService } from "@coursewright/meter";
import { reviewerService } from "@coursewright/reviewer";
import { sandboxService } from "@coursewright/sandbox";
import { startTestbed } from "@coursewright/testkit/platform";
import { Command } from "commander";
import { z } from "zod";
import { readRecording, uploadRecording, writeRecording } from "../apps/cli/src/build/recording.ts";
import { Gateway } from "../apps/cli/src/client/gateway.ts";
import { type BuildFlags, whole, withBudgetFlags } from "../apps/cli/src/program/flags.ts";
import { refuseChangedRequests } from "../e2e/recordings/changed-requests.ts";
import { loadSittings, plant } from "./cases.ts";
import { loadGoodWork } from "./good-work.ts";
import { reviewCase } from "./review-case.ts";
import { type Reviewed, score, TARGETS } from "./score.ts";

const Calls = z.object({ calls: z.array(RecordedCall) });
const sittings = loadSittings();
const flags = withBudgetFlags(new Command("npm run eval --"))
  .description("With no --engine, replays a real model's recorded reviews. --cap is for the whole run.")
  .option("--record <dir>", "keep the replies here, and reuse those whose request is unchanged")
  .option("--sitting <n>", "run only this sitting", whole(1, sittings.length))
  .option("--no-review", "run only the code checks")
  .option("--json", "print the result as JSON")
  .parse()
  .opts<BuildFlags & { sitting?: number }>();
const { engine = "replay", model, price, cap: capUsd = 5, maxCalls, review } = flags;
const record = flags.record ?? (engine === "replay" ? join(import.meta.dirname, "recordings") : undefined);

const good = await loadGoodWork();
const bed = await startTestbed();
try {
  const env = { LEARN_RETRY_MS: "1000", ...process.env, LEARN_DAILY_CAP_USD: String(capUsd) };
  const [token, listening] = [randomUUID(), Promise.withResolvers<string>()];
  const intake = intakeService(env, { host: "127.0.0.1", port: 0, token, onListen: listening.resolve });
  await bed.run([meterService(env), sandboxService(env), reviewerService(), intake], env);
  const address = { url: await listening.promise, token };
  const gateway = new Gateway(address, async () => address);
  if (engine === "relay") console.error(`Answer with: LEARN_URL=${address.url} LEARN_TOKEN=${token} learn relay next`);

  const reviewed: Reviewed[] = [];
  for (const [index, cases] of sittings.entries()) {
    if (flags.sitting !== undefined && flags.sitting !== index + 1) continue;
    console.error(`Sitting ${index + 1} of ${sittings.length}`);
    const reviews = cases.map(async (each): Promise<Reviewed> => {
      const folder = record && resolve(record, `sitting-${index + 1}`, each.work);
      const recorded = folder ? await readRecording(folder) : [];
      const recording = folder && (await uploadRecording(gateway, recorded));
      const course = await bed.createCourse({ engine, model, price, capUsd, maxCalls, review, recording });
      const findings = await reviewCase(bed, course, plant(good, each.faults), each.work);
      if (folder && engine !== "replay") await writeRecording(gateway, course.id, folder, true);
      if (engine === "replay")
        refuseChangedRequests((await gateway.get(`/courses/${course.id}/recording`, Calls)).calls, recorded);
      return { ...each, findings };
    });
    reviewed.push(...(await Promise.all(reviews)));
  }

  const result = score(
    reviewed,
    good.research.claims.map(({ id }) => id),
  );
  const {
    caught,
    falseAlarms: { work, claims },
  } = result;
  if (flags.json) console.log(JSON.stringify({ ...result, targets: TARGETS, engine, labels: "model-labelled" }));
  else {
    for (const what of result.missed) console.log(`Missed: ${oneLine(what)}`);
    for (const what of result.alarms) console.log(`False alarm: ${oneLine(what)}`);
    console.log(
      `Caught ${caught.count} of ${caught.of} faults: ${caught.byCode} by code, ${caught.byModel} by the reviewer.`,
    );
    console.log(
      `False alarms on ${work.count} of ${work.of} sound pieces of work, and ${claims.count} of ${claims.of} sound claims.`,
    );
    console.log(`The labels are model-labelled. The targets are ${result.ok ? "met" : "missed"}.`);
  }
  process.exitCode = result.ok ? 0 : 1;
} catch (error) {
  console.error(oneLine(messageOf(error)));
  process.exitCode = 1;
} finally {
  await bed.close();
}

import { createHash, randomUUID } from "node:crypto";
import {
  type CourseRequest,
  CourseSummary,
  type CourseView,
  Estimate,
  type ResumeRequest,
  UsageError,
} from "@coursewright/contracts";
import { connect, remoteAddress } from "../client/connect.ts";
import { type Gateway, Refused } from "../client/gateway.ts";
import type { Exit } from "../exit.ts";
import { type Build, loadBuilds, type StartedBuild, saveBuild } from "../local/builds.ts";
import { currentEnv } from "../local/settings.ts";
import type { BudgetFlags, BuildFlags } from "../program/flags.ts";
import { narrator, type Say } from "../terminal/print.ts";
import { askPrices } from "./ask-prices.ts";
import { attend } from "./attend.ts";
import { chooseSandbox } from "./choose-sandbox.ts";
import { freeFolder, isFreeFor } from "./course-folder.ts";
import { describeEstimate } from "./describe-cost.ts";
import { isWhole } from "./follow.ts";
import { likelyRuntime, NO_RUNTIME } from "./likely-runtime.ts";
import { uploadDocs } from "./local-docs.ts";
import { otherDocs } from "./other-docs.ts";
import { type Order, readOrder } from "./read-order.ts";
import { uploadRecording } from "./recording.ts";

/** Starts a build, or goes on with the one that the same request started. `opening` is said once the request is found sound. */
export async function build(request: string, flags: BuildFlags, opening: string[] = []): Promise<Exit> {
  const order = await readOrder(request, flags);
  if (flags.dryRun) return (await import("./dry-run.ts")).dryRun(order, flags);
  const earlier = flags.fresh ? undefined : (await loadBuilds()).find(({ key }) => key === order.key);
  const planned = await planBuild(order, earlier, flags);

  if (!remoteAddress(await currentEnv())) {
    const mayAsk = !flags.yes;
    if (!earlier?.courseId) order.body.engine ??= await (await import("./choose-engine.ts")).chooseEngine({ mayAsk });
    if (!earlier?.courseId) await askPrices({ ...flags, engine: order.body.engine });
    await chooseSandbox({ mayAsk });
  }
  const tell = narrator(flags);
  for (const line of opening) tell(line);
  const gateway = await connect({ currentSettings: true });
  const known = planned.courseId === null ? undefined : await viewIfThere(gateway, planned.courseId);
  const { started, view } = known
    ? { started: { ...planned, courseId: known.id }, view: known }
    : await start(gateway, order, planned, { hasOwnId: flags.fresh || earlier !== undefined, tell });
  if (view) await goOn(gateway, view, order, flags, tell);
  await saveBuild(started);
  return attend(gateway, started, { ...flags, afterEvent: view?.lastEventId ?? 0 });
}

async function planBuild(order: Order, earlier: Build | undefined, { fresh }: BuildFlags): Promise<Build> {
  const planned: Build = {
    ...(earlier ?? { id: randomUUID(), key: order.key, request: order.body.request, courseId: null, out: null }),
    docs: order.docs.map(({ place }) => place),
    record: order.record ?? null,
    usedAt: new Date().toISOString(),
  };
  if (order.out === undefined) return planned;
  if (await isFreeFor(order.out, planned)) return { ...planned, out: order.out };
  if (fresh) return { ...planned, out: await freeFolder(order.out, planned) };
  throw new UsageError(`${order.out} already holds other files. Name an empty folder with --out.`);
}

export function viewIfThere(gateway: Gateway, id: string): Promise<CourseView | undefined> {
  return gateway.view(id).catch((error: unknown) => {
    if (error instanceof Refused && error.status === 404) return undefined;
    throw error;
  });
}

export function changesIn({ engine, model, price, cap, maxCalls }: BudgetFlags): ResumeRequest {
  return { engine, model, price, capUsd: cap, maxCalls };
}

async function goOn(gateway: Gateway, view: CourseView, order: Order, flags: BuildFlags, tell: Say): Promise<void> {
  if (isWhole(view)) return tell("This course is built already, so nothing is paid for again. --fresh builds it anew.");
  tell("Going on with the build that this request started. Nothing is paid for twice.");
  await gateway.steer(view.id, "resume", {
    ...changesIn(flags),
    ...(view.needsDocs && (await otherDocs(gateway, order.docs))),
    recording: await uploadRecording(gateway, order.recorded),
  });
}

/** Commands that ask for the same thing arrive at the same id, so the server gives them one course, however they race. */
function idOf(body: CourseRequest): string {
  const hex = createHash("sha256")
    .update(JSON.stringify([process.env.LEARN_URL?.trim() || null, body]))
    .digest("hex");
  return hex.replace(/(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

/** `view` is there if the server had the course already, and is not building it. */
async function start(
  gateway: Gateway,
  order: Order,
  planned: Build,
  { hasOwnId, tell }: { hasOwnId: boolean; tell: Say },
): Promise<{ started: StartedBuild; view: CourseView | undefined }> {
  const docs = await uploadDocs(gateway, order.docs);
  const body = { ...order.body, docs, recording: await uploadRecording(gateway, order.recorded) };
  const estimate = await gateway.post("/estimates", body, Estimate);
  if (body.engine !== "replay") for (const line of describeEstimate(estimate)) tell(line);
  const texts = order.docs.flatMap(({ files }) => files?.files.map(({ bytes }) => bytes.toString("latin1")) ?? []);
  if (!likelyRuntime(body.request, texts)) tell(NO_RUNTIME);

  // The server has lost the course that the folder holds, so the new one goes beside it.
  const out =
    planned.courseId !== null && planned.out
      ? await freeFolder(planned.out, { ...planned, courseId: null })
      : planned.out;
  async function submit(id: string): ReturnType<typeof start> {
    const course = await gateway.post("/courses", body, CourseSummary, { "idempotency-key": id });
    const view = course.status === "building" ? undefined : await gateway.view(course.id);
    return { started: { ...planned, id, out, courseId: course.id }, view };
  }
  if (!hasOwnId) return submit(idOf(body));
  // Saved first: if this process dies in mid-request, the next sends the same key and gets the same course.
  await saveBuild({ ...planned, out, courseId: null });
  return submit(planned.id).catch((error: unknown) => {
    if (error instanceof Refused && error.status === 422) return submit(idOf(body));
    throw error;
  });
}

import { setTimeout as sleep } from "node:timers/promises";
import { type CourseView, oneLine, type RefreshView, replacedBy, UsageError } from "@coursewright/contracts";
import { attend } from "../build/attend.ts";
import { follow } from "../build/follow.ts";
import { gatherDocs, packagesAround, uploadDocs } from "../build/local-docs.ts";
import { reportEnd } from "../build/report-end.ts";
import { connect } from "../client/connect.ts";
import type { Gateway } from "../client/gateway.ts";
import { EXIT, type Exit } from "../exit.ts";
import { findBuild, type StartedBuild, saveBuild } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { LEARN, narrator, printJson, say, styled, warn } from "../terminal/print.ts";
import { docsBefore, rememberDocsBefore } from "./refresh-earlier-docs.ts";
import { lessonNumbers, showReport } from "./refresh-report.ts";

export interface RefreshFlags extends JsonFlag {
  check?: boolean;
  docs?: string[];
  yes?: boolean;
  undo?: boolean;
}

export async function refresh(named: string | undefined, flags: RefreshFlags): Promise<Exit> {
  const { check = false, yes = false } = flags;
  if (flags.undo && (check || flags.docs)) throw new UsageError("--undo goes with neither --check nor --docs.");
  const found = await findBuild(named);
  if (flags.undo) return undo(found, flags);
  const tell = narrator(flags);
  const docs = await gatherDocs(flags.docs ?? found.docs);
  const gateway = await connect({ currentSettings: !check });
  const before = await gateway.view(found.courseId);
  if (before.status !== "ready" && before.refresh?.undoable) {
    throw new UsageError(
      `The course is not finished. ${LEARN} resume finishes it, and ${LEARN} refresh --undo takes its last refresh back.`,
    );
  }
  const docsPackage = (await packagesAround(docs))[0];
  const sent = docs.length > 0 ? await uploadDocs(gateway, docs) : undefined;
  async function compare(confirm: boolean): Promise<{ view: CourseView; report: RefreshView | null }> {
    await gateway.steer(found.courseId, "refresh", { check, confirm, docsPackage, docs: sent });
    const view = await until(gateway, found, ({ stage, status }) => stage !== "research" || status !== "building");
    return { view, report: view.stage === "research" ? null : view.refresh };
  }

  let { view, report } = await compare(yes);
  const isCurrent = report !== null && showReport(report, view, sent !== undefined, tell);
  const wouldChange = report !== null && report.stale.length + report.restorable.length > 0;
  if (report?.held && wouldChange && !check) {
    await askToGoOn(report.held, { ...view, out: found.out }, flags);
    ({ view, report } = await compare(true));
  }
  const following = { ...flags, yes: true, wait: true, afterEvent: before.lastEventId };
  if (!report) return attend(gateway, found, following);

  const isApplied = !check && report.held === null;
  const build = isApplied ? { ...found, docs: docs.map(({ place }) => place) } : found;
  if (isApplied) await saveBuild(build);
  if (report.undoable && replacedBy(report).length > 0) {
    await rememberDocsBefore(report.undoable, found.docs);
    const conclude = async (end: CourseView): Promise<Exit> => concludeRebuild(end, build, flags);
    return attend(gateway, build, { ...following, errand: { isDone: () => false, conclude } });
  }

  // Links may have moved though no fact did.
  if (isApplied) await Array.fromAsync(follow(gateway, build));
  if (flags.json) printJson({ ...view, out: build.out });
  else if (wouldChange) tell(`${LEARN} refresh changes only those lessons.`);
  return isCurrent ? EXIT.done : EXIT.failed;
}

async function until(gateway: Gateway, build: StartedBuild, isSo: (view: CourseView) => boolean): Promise<CourseView> {
  for (; ; await sleep(300)) {
    const view = await gateway.view(build.courseId);
    if (isSo(view)) return view;
  }
}

async function askToGoOn(held: string, result: unknown, { json }: JsonFlag): Promise<void> {
  const doubt = `${held} They may be the wrong docs.`;
  if (hasTerminal()) {
    warn(doubt);
    if (await confirm("Change those lessons all the same, and pay for what is rewritten?")) return;
  }
  if (json) printJson(result);
  throw new UsageError(
    `${hasTerminal() ? "" : `${doubt} `}Nothing was changed. If they are the right ones, add --yes.`,
  );
}

function concludeRebuild(view: CourseView, build: StartedBuild, flags: JsonFlag): Exit {
  const tell = narrator(flags);
  const kept = view.lessons.filter(
    ({ id, revision }) => view.refresh?.rebuilt.includes(id) && revision?.outcome === "kept",
  );
  for (const { id, revision } of kept) {
    const stays = `Not rebuilt: ${lessonNumbers(view, [id])}. ${revision?.reason}`;
    tell(styled("yellow", oneLine(stays)), " It names its stale facts at its top, and the next refresh tries again.");
  }
  tell(`${LEARN} refresh --undo takes this refresh back, at no cost.`);
  const exit = reportEnd(view, build, flags);
  return exit === EXIT.done && kept.length > 0 ? EXIT.failed : exit;
}

async function undo(found: StartedBuild, flags: JsonFlag): Promise<Exit> {
  const gateway = await connect({ currentSettings: false });
  const id = (await gateway.view(found.courseId)).refresh?.undoable;
  if (!id) throw new UsageError("There is no refresh to undo: none has changed a lesson of this course.");
  await gateway.steer(found.courseId, "refresh", { undo: id });
  const view = await until(gateway, found, ({ status, working }) => status === "ready" || !working);
  if (view.refresh?.undid !== id) return reportEnd(view, found, flags);

  const build = { ...found, docs: (await docsBefore(id)) ?? found.docs };
  await saveBuild(build);
  await Array.fromAsync(follow(gateway, build));
  if (flags.json) printJson({ ...view, out: build.out });
  else
    say(
      styled("green", "Undone"),
      `: ${lessonNumbers(view, view.refresh.restored)}, as before that refresh. It cost nothing.`,
    );
  return EXIT.done;
}

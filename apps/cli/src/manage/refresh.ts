import { setTimeout as sleep } from "node:timers/promises";
import { type CourseView, countOf, oneLine, type RefreshReport } from "@coursewright/contracts";
import { attend } from "../build/attend.ts";
import { follow } from "../build/follow.ts";
import { gatherDocs, packagesAround, uploadDocs } from "../build/local-docs.ts";
import { connect } from "../client/connect.ts";
import type { Gateway } from "../client/gateway.ts";
import { EXIT, type Exit } from "../exit.ts";
import { findBuild, saveBuild } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, narrator, printJson, type Say, styled } from "../terminal/print.ts";

export interface RefreshFlags extends JsonFlag {
  check?: boolean;
  docs?: string[];
  yes?: boolean;
  undo?: boolean;
}

export async function refresh(named: string | undefined, flags: RefreshFlags): Promise<Exit> {
  const { check = false } = flags;
  const found = await findBuild(named);
  const docs = await gatherDocs(flags.docs ?? found.docs);
  const build = { ...found, docs: docs.map(({ place }) => place) };
  const gateway = await connect({ currentSettings: !check });
  const afterEvent = (await gateway.view(build.courseId)).lastEventId;
  await gateway.steer(build.courseId, "refresh", {
    check,
    docsPackage: (await packagesAround(docs))[0],
    docs: docs.length > 0 ? await uploadDocs(gateway, docs) : undefined,
  });
  if (!check) await saveBuild(build);

  const view = await untilCompared(gateway, build.courseId);
  const report = view.stage === "research" ? null : view.refresh;
  if (report) showReport(report, view, narrator(flags));
  if (!report || report.rebuilt.length > 0)
    return attend(gateway, build, { ...flags, yes: true, wait: true, afterEvent });

  // Links may have moved though no fact did.
  if (!check) await Array.fromAsync(follow(gateway, build));
  if (flags.json) printJson({ ...view, out: build.out });
  else if (report.stale.length > 0) narrator(flags)(`${LEARN} refresh rebuilds only those lessons.`);
  return report.stale.length > 0 || report.unchecked.length > 0 ? EXIT.failed : EXIT.done;
}

async function untilCompared(gateway: Gateway, id: string): Promise<CourseView> {
  for (; ; await sleep(300)) {
    const view = await gateway.view(id);
    if (view.stage !== "research" || view.status !== "building") return view;
  }
}

function showReport({ facts, stale, unchecked }: RefreshReport, view: CourseView, tell: Say): void {
  for (const { text, state, source, lessons } of stale) {
    const numbers = lessons.map((id) => view.lessons.findIndex((lesson) => lesson.id === id) + 1).join(", ");
    tell(styled("yellow", state), oneLine(`: ${text} (${source}; lesson ${numbers})`));
  }
  for (const { source, reason } of unchecked) tell(styled("yellow", "not checked"), oneLine(`: ${source}: ${reason}`));
  if (stale.length > 0) tell(`Stale: ${stale.length} of the course's ${countOf(facts, "fact")}.`);
  else if (unchecked.length > 0)
    tell(`No fact was seen to change, but ${countOf(unchecked.length, "page")} could not be read.`);
  else tell(`The course is current: the docs still hold all of its ${countOf(facts, "fact")}.`);
}

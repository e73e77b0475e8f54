import { countOf } from "@coursewright/contracts";
import { askPrices } from "../build/ask-prices.ts";
import { attend } from "../build/attend.ts";
import { changesIn } from "../build/build.ts";
import { gatherDocs } from "../build/local-docs.ts";
import { otherDocs } from "../build/other-docs.ts";
import { connect } from "../client/connect.ts";
import type { Exit } from "../exit.ts";
import { findBuild, saveBuild } from "../local/builds.ts";
import type { BudgetFlags, BuildFlags, FollowFlags } from "../program/flags.ts";
import { narrator } from "../terminal/print.ts";

export type ResumeFlags = BudgetFlags & FollowFlags & Pick<BuildFlags, "docs" | "lessons">;

export async function resume(named: string | undefined, flags: ResumeFlags): Promise<Exit> {
  const found = await findBuild(named);
  let gateway = await connect({ currentSettings: true });
  const { lastEventId, request, needsDocs, engine, unpriced, rewrites } = await gateway.view(found.courseId);
  if (rewrites > 0) {
    narrator(flags)(
      `An earlier release began this build. Its approved lessons stay, and ${countOf(rewrites, "unfinished lesson")} will be written and paid for again, in steps.`,
    );
  }
  const keepsModel = !flags.model && !flags.price && (flags.engine ?? engine) === engine;
  if (await askPrices({ engine, ...flags }, keepsModel ? unpriced : undefined))
    gateway = await connect({ currentSettings: true });
  const docs = await gatherDocs(flags.docs ?? (needsDocs ? found.docs : []));
  const changes = { ...changesIn(flags), ...(await otherDocs(gateway, docs)), lessons: flags.lessons };
  await gateway.steer(found.courseId, "resume", changes);
  const places = flags.docs ? docs.map(({ place }) => place) : found.docs;
  const build = { ...found, request, docs: places, usedAt: new Date().toISOString() };
  await saveBuild(build);
  return attend(gateway, build, { ...flags, afterEvent: lastEventId });
}

import type { CourseView } from "@coursewright/contracts";
import { roomIn } from "@coursewright/platform/disk";
import { browserLink } from "../client/browser-link.ts";
import { type Gateway, NoRoom } from "../client/gateway.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { StartedBuild } from "../local/builds.ts";
import { inHome } from "../local/home.ts";
import { spawnDetached } from "../local/spawn-detached.ts";
import type { FollowFlags } from "../program/flags.ts";
import { LEARN, narrator, styled, typedPath, warn } from "../terminal/print.ts";
import { converse, showOutline } from "./converse.ts";
import { follow, hasEnded } from "./follow.ts";
import { installTeller, showEvent, showStatus, troubleTeller } from "./progress.ts";
import { reportEnd } from "./report-end.ts";

const FOLLOWER = new URL("./follower.ts", import.meta.url);
const LEAVING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

interface Attending extends FollowFlags {
  afterEvent: number;
  /** For a command that waits for one part of the work, and has its own words for the end. */
  errand?: { isDone(view: CourseView): boolean; conclude(view: CourseView): Promise<Exit> };
}

/** Stays with a build, shows its progress and asks what it needs. Whenever this leaves early, the build goes on. */
export async function attend(gateway: Gateway, build: StartedBuild, flags: Attending): Promise<Exit> {
  const handOver = (): void =>
    void spawnDetached(FOLLOWER, [build.courseId, ...(build.out ? [build.out] : [])], "follower.log");
  const interrupted = (): void => {
    handOver();
    showStatus(null);
    warn(
      `\nThe build is kept, and goes on unless it waits for you. ${LEARN} resume shows it, and ${LEARN} stop stops it.`,
    );
    process.exit(EXIT.interrupted);
  };
  for (const signal of LEAVING_SIGNALS) process.once(signal, interrupted);
  let latest: CourseView | undefined;
  try {
    const view = await watch(gateway, build, flags, (each) => {
      latest = each;
    });
    if (!hasEnded(view) && view.status !== "waiting") handOver();
    return flags.errand ? await flags.errand.conclude(view) : reportEnd(view, build, flags);
  } catch (error) {
    // Writing the course's folder may be what meets the full disk first.
    const cause = roomIn(inHome()) === "none" ? await gateway.view(build.courseId).catch((why: unknown) => why) : error;
    if (!(cause instanceof NoRoom) || !latest) throw error;
    showStatus(null);
    return reportEnd({ ...latest, status: "paused", working: false, reason: cause.message }, build, flags);
  } finally {
    showStatus(null);
    for (const signal of LEAVING_SIGNALS) process.off(signal, interrupted);
  }
}

async function watch(
  gateway: Gateway,
  build: StartedBuild,
  flags: Attending,
  onView: (view: CourseView) => void,
): Promise<CourseView> {
  const { yes = false, wait = false, errand } = flags;
  const tell = narrator(flags);
  const [tellTrouble, tellInstall] = [troubleTeller(tell), installTeller(tell)];
  let seen = flags.afterEvent;
  let outlineShown = false;
  if (process.stdout.isTTY && !flags.json && !errand) {
    tell(styled("dim", `Watch it in the browser: ${browserLink(gateway.address, build.courseId)}`));
  }

  for await (const view of follow(gateway, build)) {
    onView(view);
    const events = view.lastEventId > seen ? await gateway.events(view.id, seen, view.lastEventId) : [];
    seen = view.lastEventId;
    showStatus(null);
    for (const event of events) {
      if (event.name === "lesson.assigned" && view.outline && !outlineShown) showOutline(view, view.outline, tell);
      outlineShown ||= event.name === "lesson.assigned";
      showEvent(event, view, tell);
      if (
        event.name === "lesson.approved" &&
        event.lessonId === view.lessons[0]?.id &&
        build.out &&
        !hasEnded(view) &&
        !errand
      ) {
        tell(`  You can start it now, in another terminal: cd ${typedPath(build.out)} && ${LEARN} next`);
      }
    }
    if (hasEnded(view) || errand?.isDone(view)) return view;
    tellTrouble(view);
    tellInstall(view);
    if (view.status === "waiting") {
      outlineShown ||= view.stage === "outline";
      if (!(await converse(gateway, view, { yes, tell }))) return view;
    } else if (!wait && !process.stdout.isTTY && (!view.willAsk || view.stage === "lessons")) return view;
    else showStatus(view);
  }
  throw new Error("The build ended without a result.");
}

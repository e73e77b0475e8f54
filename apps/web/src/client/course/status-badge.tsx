import { type CourseStatus, type CourseSummary, countOf } from "@coursewright/contracts";
import type { VNode } from "preact";

const BADGES: Record<CourseStatus, [tone: string, words: string]> = {
  building: ["info", "Building"],
  waiting: ["warn", "Waiting for you"],
  paused: ["warn", "Paused"],
  failed: ["bad", "Failed"],
  ready: ["good", "Ready"],
};

interface Props {
  course: CourseSummary;
  /** How many of its lessons could not be written. */
  failed: number;
  isHeldUp?: boolean;
}

function badgeOf({ course: { status, sharedBy }, failed, isHeldUp }: Props): [tone: string, words: string] {
  if (status === "waiting" && sharedBy !== null) return ["warn", `Waiting for ${sharedBy}`];
  if (status === "ready" && failed > 0) return ["warn", `${countOf(failed, "lesson")} failed`];
  return status === "building" && isHeldUp ? ["warn", "Waiting for the model"] : BADGES[status];
}

export function StatusBadge(props: Props): VNode {
  const [tone, words] = badgeOf(props);
  return <span class={`badge ${tone}`}>{words}</span>;
}

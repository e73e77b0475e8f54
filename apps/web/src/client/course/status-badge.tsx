import type { CourseStatus, CourseSummary } from "@coursewright/contracts";
import type { VNode } from "preact";

const BADGES: Record<CourseStatus, [tone: string, words: string]> = {
  building: ["info", "Building"],
  waiting: ["warn", "Waiting for you"],
  paused: ["warn", "Paused"],
  failed: ["bad", "Failed"],
  ready: ["good", "Ready"],
};

export function StatusBadge({ course: { status, sharedBy } }: { course: CourseSummary }): VNode {
  const [tone, words] = BADGES[status];
  return (
    <span class={`badge ${tone}`}>{status === "waiting" && sharedBy !== null ? `Waiting for ${sharedBy}` : words}</span>
  );
}

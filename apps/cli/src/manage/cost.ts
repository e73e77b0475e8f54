import { Bill, formatUsd, oneLine } from "@coursewright/contracts";
import { connect } from "../client/connect.ts";
import { EXIT, type Exit } from "../exit.ts";
import { findBuild } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { columns, printJson, say, styled } from "../terminal/print.ts";

function row({ name, calls, inputTokens, outputTokens, usd }: Bill["byRole"][number]): string[] {
  return [
    name,
    ...[calls, inputTokens, outputTokens].map((count) => count.toLocaleString("en-US")),
    `$${usd.toFixed(4)}`,
  ];
}

export async function cost(named: string | undefined, { json }: JsonFlag): Promise<Exit> {
  const { courseId } = await findBuild(named);
  const gateway = await connect();
  const bill = await gateway.get(`/courses/${encodeURIComponent(courseId)}/cost`, Bill);
  if (json) {
    printJson({ id: courseId, ...bill });
    return EXIT.done;
  }
  const { outline, request } = await gateway.view(courseId);
  say(styled("bold", oneLine(outline?.title ?? request)), ` (${courseId.slice(0, 8)})\n`);
  for (const [title, charges] of Object.entries({ Role: bill.byRole, Model: bill.byModel, Lesson: bill.byLesson })) {
    say(`${columns([[title, "Calls", "Tokens in", "Tokens out", "Cost"], ...charges.map(row)]).join("\n")}\n`);
  }
  say(`Total: $${bill.usd.toFixed(4)} for ${bill.calls} calls, of a ${formatUsd(bill.capUsd)} cap.`);
  if (bill.assumedUsd > 0)
    say(`${formatUsd(bill.assumedUsd)} of it is the worst case of calls that never reported their cost.`);
  if (bill.heldUsd > 0) say(`${formatUsd(bill.heldUsd)} more is held for calls under way.`);
  return EXIT.done;
}

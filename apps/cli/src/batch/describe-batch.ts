import { join } from "node:path";
import { countOf, formatUsd, oneLine, toMicros, toUsd } from "@coursewright/contracts";
import { LEARN, typedPath } from "../terminal/print.ts";
import type { Outcome, Row } from "./plan-rows.ts";
import type { BatchCost } from "./price-rows.ts";
import { FAILED, needsAnotherRun, RESULTS } from "./results.ts";

const ROWS_SHOWN = 10;

type Counts<Value = number> = Record<Outcome["status"], Value>;

export function countRows(rows: Row[]): Counts {
  const counts = { ready: 0, pending: 0, paused: 0, failed: 0, duplicate: 0 };
  for (const { outcome } of rows) counts[outcome.status]++;
  return counts;
}

export function spentOn(rows: Row[]): number {
  return toUsd(rows.reduce((sum, { outcome }) => sum + toMicros(outcome.spentUsd), 0));
}

export function describeRow({ number, cells, outcome }: Row): string {
  const request = oneLine(cells.request ?? cells.unread ?? "");
  const short = request.length > 60 ? `${request.slice(0, 59).toWellFormed()}…` : request;
  // A spreadsheet makes 3.1 of 3.10, which only its owner can notice.
  const version = cells.docsVersion ? ` (docs ${oneLine(cells.docsVersion).slice(0, 20)})` : "";
  return `Row ${number}${short && `, "${short}"`}${version}${outcome.reason ? `: ${oneLine(outcome.reason)}` : ""}`;
}

function listed(counts: Counts, words: Counts<string>): string {
  const statuses = Object.keys(words) as Outcome["status"][];
  return statuses.flatMap((status) => (counts[status] > 0 ? `${counts[status]} ${words[status]}` : [])).join(", ");
}

/** What a run would do. Unless `whole`, long lists are cut short. */
export function describePlan(rows: Row[], cost: BatchCost, whole: boolean): string[] {
  const counts = countRows(rows);
  const some = (title: string, chosen: Row[]): string[] => {
    const shown = whole ? chosen : chosen.slice(0, ROWS_SHOWN);
    const more =
      chosen.length > shown.length ? [`  And ${chosen.length - shown.length} more; --dry-run lists them all.`] : [];
    return chosen.length > 0 ? [title, ...shown.map((row) => `  ${describeRow(row)}`), ...more] : [];
  };
  const words = {
    pending: "to build",
    ready: "built already",
    failed: "with a mistake",
    duplicate: "repeated",
    paused: "paused",
  };
  const lines = [
    `${countOf(rows.length, "row")}: ${listed(counts, words)}.`,
    ...some(
      "To build:",
      rows.filter(({ work }) => work),
    ),
    ...some(
      "Left out:",
      rows.filter(({ outcome }) => outcome.reason),
    ),
  ];
  if (counts.pending === 0) return lines;
  if (cost.recipients.length > 0)
    lines.push(`Requests and passages of the docs go to ${cost.recipients.join(" and to ")}.`);
  if (cost.shortOfMoney > 0)
    lines.push(`The cap is likely too low for ${countOf(cost.shortOfMoney, "course")}, which will then pause.`);
  const likely = cost.likelyUsd > 0 ? ` The new ones are likely to cost ${formatUsd(cost.likelyUsd)}.` : "";
  const worst =
    cost.worstUsd > 0 ? `, if every course spends its whole cap.${likely}` : ": no provider bills for this.";
  return [...lines, `Worst case: ${formatUsd(cost.worstUsd)}${worst}`];
}

export function describeEnd(rows: Row[], out: string): string[] {
  const words = { ready: "ready", paused: "paused", failed: "failed", pending: "not finished", duplicate: "repeated" };
  const lines = [
    `${countOf(rows.length, "row")}: ${listed(countRows(rows), words)}. Their courses have cost ${formatUsd(spentOn(rows))} in all.`,
    `Results: ${typedPath(join(out, RESULTS))}`,
  ];
  if (!rows.some(needsAnotherRun)) return lines;
  return [
    ...lines,
    "Correct what failed, then run this with the same flags. Nothing is paid for twice.",
    `  ${LEARN} batch ${typedPath(join(out, FAILED))}`,
  ];
}

import { existsSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { countOf, formatUsd, messageOf, oneLine, UsageError } from "@coursewright/contracts";
import { defaultEngine } from "@coursewright/models";
import pLimit from "p-limit";
import { chooseEngine } from "../build/choose-engine.ts";
import { chooseSandbox } from "../build/choose-sandbox.ts";
import { requireWritable, usualFolder } from "../build/course-folder.ts";
import { absolutePath } from "../build/local-docs.ts";
import { readOrder } from "../build/read-order.ts";
import { connect, remoteAddress } from "../client/connect.ts";
import type { Gateway } from "../client/gateway.ts";
import { EXIT, type Exit } from "../exit.ts";
import { currentEnv } from "../local/settings.ts";
import type { BuildFlags } from "../program/flags.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { narrator, printJson, type Say, styled, typedPath, warn } from "../terminal/print.ts";
import { beginRow, finishRow, isAboutTheRow } from "./build-row.ts";
import { countRows, describeEnd, describePlan, describeRow, spentOn } from "./describe-batch.ts";
import { planRows, type Row } from "./plan-rows.ts";
import { type BatchCost, priceRows } from "./price-rows.ts";
import { readSheet } from "./read/read-sheet.ts";
import { FAILED, FINISHED, openResults, RESULTS } from "./results.ts";
import { SharedDocs } from "./shared-docs.ts";

export interface BatchFlags extends BuildFlags {
  concurrency: number;
}

const NO_COST: BatchCost = { worstUsd: 0, likelyUsd: 0, shortOfMoney: 0, recipients: [] };
const ABOUT_BUDGETS = "A budget can only lower a course's cap. To set the cap in US dollars, name the column cap.";
const GOES_ON = "Courses that were begun go on. The same command picks them up, and pays for nothing twice.";

/** Builds a course for each row of a file that has none yet. */
export async function batch(file: string, { out: givenOut, ...flags }: BatchFlags): Promise<Exit> {
  const tell = narrator(flags);
  const source = absolutePath(file);
  const from = dirname(source);
  const isFedBack = existsSync(join(from, FINISHED));
  const out = givenOut ? absolutePath(givenOut) : isFedBack ? from : usualFolder(parse(source).name);
  const sheet = await readSheet(source);
  if (sheet.rows.length === 0 && !isFedBack) throw new UsageError(`${file} holds no request.`);
  await requireWritable(out);
  const docs = new SharedDocs();
  // A mistake in the flags is the command's, and not every row's.
  await readOrder("A row of a batch", flags, docs.check);
  const rows = await planRows(sheet.rows, { flags, from, out, docs });
  if (rows.some(({ work }) => work?.budget !== undefined)) sheet.notes.push(ABOUT_BUDGETS);
  const saveResults = await openResults(out, source, rows);

  const gateway = rows.some(({ work }) => work) ? await reachServer(rows, flags) : undefined;
  const cost = gateway ? await priceRows(gateway, rows) : NO_COST;
  for (const line of [...sheet.notes.map(oneLine), ...describePlan(rows, cost, flags.dryRun === true)]) tell(line);
  if (!flags.dryRun) {
    await askFirst(countRows(rows).pending, out, flags);
    await saveResults();
    if (gateway) await buildRows(rows, { gateway, docs, saveResults, tell, concurrency: flags.concurrency });
    for (const line of describeEnd(rows, out)) tell(line);
  }

  const counts = countRows(rows);
  if (flags.json) {
    printJson({
      out,
      results: flags.dryRun ? null : join(out, RESULTS),
      failed: flags.dryRun ? null : join(out, FAILED),
      counts,
      worstUsd: cost.worstUsd,
      likelyUsd: cost.likelyUsd,
      spentUsd: spentOn(rows),
      notes: sheet.notes,
      rows: rows.map(({ number, cells, outcome }) => ({ row: number, request: cells.request ?? null, ...outcome })),
    });
  }
  if (counts.failed > 0 || (counts.pending > 0 && !flags.dryRun)) return EXIT.failed;
  return counts.paused > 0 ? EXIT.paused : EXIT.done;
}

/** On a laptop, this first settles the engine and the sandbox. A dry run needs neither, and prices Gemini. */
async function reachServer(rows: Row[], { yes, dryRun }: BuildFlags): Promise<Gateway> {
  const env = await currentEnv();
  if (!remoteAddress(env)) {
    const open = rows.flatMap(({ work }) => (work && !work.memory && !work.order.body.engine ? work.order.body : []));
    if (open.length > 0) {
      const engine = dryRun ? (defaultEngine(env) ?? "gemini") : await chooseEngine({ mayAsk: !yes });
      for (const body of open) body.engine = engine;
    }
    if (!dryRun) await chooseSandbox({ mayAsk: !yes });
  }
  return connect({ currentSettings: true });
}

async function askFirst(courses: number, out: string, { yes }: BuildFlags): Promise<void> {
  if (yes || courses === 0) return;
  if (!hasTerminal()) throw new UsageError("Nothing was spent: there is no terminal to ask in. Add --yes to go ahead.");
  const agreed = await confirm(`Build ${countOf(courses, "course")} into ${typedPath(out)}?`);
  if (!agreed) throw new UsageError("Nothing was spent.");
}

interface Run {
  gateway: Gateway;
  docs: SharedDocs;
  concurrency: number;
  saveResults(): Promise<void>;
  tell: Say;
}

async function buildRows(rows: Row[], { gateway, docs, concurrency, saveResults, tell }: Run): Promise<void> {
  // Courses that an earlier run began may be building still, so they take the first places.
  const left = rows.filter(({ work }) => work).sort((a, b) => Number(!a.work?.memory) - Number(!b.work?.memory));
  let landed = 0;
  let halt: string | undefined;
  async function run(row: Row): Promise<void> {
    if (halt !== undefined || !row.work) return;
    try {
      const courseId = await beginRow(gateway, row.work, docs);
      row.outcome = { ...row.outcome, courseId };
      await saveResults();
      row.outcome = await finishRow(gateway, row.work, courseId, Math.min(concurrency, left.length));
    } catch (error) {
      if (!isAboutTheRow(error)) throw error;
      row.outcome = { ...row.outcome, status: "failed", reason: error.message };
    }
    delete row.work;
    await saveResults();
    const { status, spentUsd } = row.outcome;
    const colour = status === "ready" ? "green" : status === "paused" ? "yellow" : "red";
    tell(
      `[${++landed}/${left.length}] `,
      styled(colour, status.padEnd(6)),
      ` ${formatUsd(spentUsd)}  ${describeRow(row)}`,
    );
  }

  const interrupted = (): void => {
    warn(`\nNo more rows are started. ${GOES_ON}`);
    process.exit(EXIT.interrupted);
  };
  process.once("SIGINT", interrupted);
  await pLimit(concurrency).map(left, (row) =>
    run(row).catch((error: unknown) => {
      halt ??= oneLine(messageOf(error));
    }),
  );
  process.off("SIGINT", interrupted);
  if (halt !== undefined) warn(`The batch stopped early: ${halt}\n${GOES_ON}`);
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type ResumeRequest, UsageError } from "@coursewright/contracts";
import { openCourse, PATHS, slug } from "@coursewright/course/folder";
import { changesIn } from "../build/build.ts";
import { type Order, readOrder } from "../build/read-order.ts";
import type { BuildFlags } from "../program/flags.ts";
import type { Cells, RawRow } from "./columns.ts";
import { readRow, tidyCells } from "./read/read-row.ts";
import { type RowMemory, recallRow } from "./row-memory.ts";
import type { SharedDocs } from "./shared-docs.ts";

export interface Outcome {
  /** A `duplicate` asks for the same course as an earlier row. */
  status: "pending" | "ready" | "paused" | "failed" | "duplicate";
  reason: string | null;
  courseId: string | null;
  spentUsd: number;
  folder: string | null;
}

/** What it takes to build a row. */
export interface Work {
  order: Order;
  /** What to change in a course that an earlier run began. */
  changes: ResumeRequest;
  /** It becomes the cap only if it is lower than the one that the course would have without it. */
  budget: number | undefined;
  memory: RowMemory | undefined;
  folder: string;
}

export interface Row {
  number: number;
  cells: Cells;
  outcome: Outcome;
  /** There while the row is pending. */
  work?: Work;
}

export const PENDING: Outcome = { status: "pending", reason: null, courseId: null, spentUsd: 0, folder: null };

interface Setting {
  /** What a row leaves blank. */
  flags: BuildFlags;
  /** The folder of the batch's file, and that of its results. */
  from: string;
  out: string;
  docs: SharedDocs;
}

/** Finds which rows are bad, which are done and which are left. It needs no server, and writes nothing. */
export async function planRows(raws: RawRow[], setting: Setting): Promise<Row[]> {
  const firstWith = new Map<string, number>();
  async function plan({ number, problem }: RawRow, cells: Cells): Promise<Pick<Row, "outcome" | "work">> {
    if (problem) throw new UsageError(problem);
    const { request, flags: read } = readRow(cells);
    const { budget, provider, ...own } = read;
    if (provider && provider !== setting.flags.engine) {
      throw new UsageError(`Its provider is ${provider}. If that is to build the course, name the column engine.`);
    }
    const flags = { ...inherited(setting.flags, own), ...own, yes: true };
    const order = await readOrder(request, flags, setting.docs.check);
    const first = firstWith.get(order.key);
    if (first) return { outcome: { ...PENDING, status: "duplicate", reason: `The same course as row ${first}.` } };
    firstWith.set(order.key, number);

    const folder = join(setting.out, folderName(order));
    const memory = await recallRow(order.key);
    if (memory && "courseId" in memory && memory.spentUsd !== undefined && (await holds(folder, memory.courseId))) {
      return { outcome: { ...PENDING, status: "ready", courseId: memory.courseId, spentUsd: memory.spentUsd, folder } };
    }
    return { outcome: PENDING, work: { order, changes: changesIn(flags), budget, memory, folder } };
  }

  const rows: Row[] = [];
  for (const raw of raws) {
    const cells = tidyCells(raw.cells, setting.from);
    const planned = await plan(raw, cells).catch((error: unknown): Pick<Row, "outcome"> => {
      if (!(error instanceof UsageError)) throw error;
      return { outcome: { ...PENDING, status: "failed", reason: error.message } };
    });
    rows.push({ number: raw.number, cells, ...planned });
  }
  return rows;
}

/** A model belongs to its engine and a price to its model, so a row that names others does not get the command's. */
function inherited({ model, price, ...rest }: BuildFlags, own: BuildFlags): BuildFlags {
  if (own.engine && rest.engine && own.engine !== rest.engine) return rest;
  const isSameModel = (own.model ?? model) === model || model === undefined;
  return { ...rest, ...(model ? { model } : {}), ...(price && isSameModel ? { price } : {}) };
}

/** It depends on no other row, so a course keeps its folder however the file changes. */
function folderName({ body, key }: Order): string {
  const topic = body.request.replace(/^(i want to learn|teach me|learn)\s+/i, "");
  return `${slug(topic, "course")}-${key.slice(0, 8)}`;
}

async function holds(folder: string, courseId: string): Promise<boolean> {
  if (!existsSync(join(folder, PATHS.manifest))) return false;
  return (await openCourse(folder).catch(() => undefined))?.manifest.id === courseId;
}

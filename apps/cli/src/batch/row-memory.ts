import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { CourseRequest } from "@coursewright/contracts";
import { readJson, replaceFile } from "@coursewright/course/folder";
import { z } from "zod";
import { inHome, makeHome } from "../local/home.ts";

/** What this machine remembers of a row, by what it asks for and not by its file or its place there. */
const RowMemory = z.union([
  /** Saved before it is sent, so that after a kill the very same request is sent again, whatever has changed since. */
  z.object({ sending: CourseRequest }),
  /** `spentUsd` is there once the whole course is in a folder. */
  z.object({ courseId: z.uuid(), spentUsd: z.number().optional() }),
]);
export type RowMemory = z.infer<typeof RowMemory>;

function pathOf(key: string): string {
  return inHome("batch-rows", `${key}.json`);
}

export async function recallRow(key: string): Promise<RowMemory | undefined> {
  return existsSync(pathOf(key)) ? readJson(pathOf(key), RowMemory) : undefined;
}

export async function rememberRow(key: string, memory: RowMemory): Promise<void> {
  await makeHome();
  await replaceFile(pathOf(key), JSON.stringify(memory));
}

export function forgetRow(key: string): Promise<void> {
  return rm(pathOf(key), { force: true });
}

/** It comes from the request alone, so two runs at once, or one that has lost its memory, get one course too. */
export function idempotencyKeyOf(body: CourseRequest): string {
  return `batch-${createHash("sha256")
    .update(JSON.stringify(CourseRequest.parse(body)))
    .digest("hex")}`;
}

import { existsSync } from "node:fs";
import { readJson, replaceFile } from "@coursewright/course/folder";
import { z } from "zod";
import { inHome, makeHome } from "../local/home.ts";

// The server knows local docs only as uploads, so an undo needs this machine to remember their paths.

function pathOf(refreshId: string): string {
  return inHome("refreshes", `${refreshId}.json`);
}

export async function rememberDocsBefore(refreshId: string, docs: string[]): Promise<void> {
  await makeHome();
  await replaceFile(pathOf(refreshId), JSON.stringify(docs));
}

export async function docsBefore(refreshId: string): Promise<string[] | undefined> {
  return existsSync(pathOf(refreshId)) ? readJson(pathOf(refreshId), z.array(z.string())) : undefined;
}

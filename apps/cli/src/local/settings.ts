import { existsSync } from "node:fs";
import { readJson, replaceFile } from "@coursewright/course/folder";
import { z } from "zod";
import { inHome, makeHome, refuseNewerHome } from "./home.ts";

const Saved = z.record(z.string(), z.union([z.string(), z.number().transform(String)], "must be a text or a number"));

async function savedSettings(): Promise<Record<string, string>> {
  await refuseNewerHome();
  const path = inHome("settings.json");
  return existsSync(path) ? readJson(path, Saved) : {};
}

/** The environment, over the settings that were saved. */
export async function currentEnv(): Promise<NodeJS.ProcessEnv> {
  const saved = Object.entries(await savedSettings()).filter(([name]) => !process.env[name]?.trim());
  return { ...process.env, ...Object.fromEntries(saved), LEARN_HOME: inHome() };
}

export async function saveSetting(name: string, value: string): Promise<void> {
  await makeHome();
  const settings = { ...(await savedSettings()), [name]: value };
  await replaceFile(inHome("settings.json"), `${JSON.stringify(settings, null, 2)}\n`, 0o600);
}

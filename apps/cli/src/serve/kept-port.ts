import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { replaceFile } from "@coursewright/course/folder";
import { inHome } from "../local/home.ts";

/** The port that the server had last, so that an open tab finds it again. 0 if there is none, or it is taken. */
export async function keptPort(): Promise<number> {
  try {
    const port = Number(await readFile(inHome("port"), "utf8"));
    const probe = createServer().listen(port, "127.0.0.1");
    await once(probe, "listening");
    await once(probe.close(), "close");
    return port;
  } catch {
    return 0;
  }
}

export function keepPort(url: string): Promise<void> {
  return replaceFile(inHome("port"), `${new URL(url).port}\n`);
}

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { ServiceName } from "@coursewright/contracts";

export interface Running {
  child: ChildProcess;
  exited: Promise<unknown>;
}

/** One service as a process of its own. Resolves once it has started. */
export async function startService(
  name: ServiceName,
  env: NodeJS.ProcessEnv,
  hear = (_line: string): void => {},
): Promise<Running> {
  const main = join(import.meta.dirname, `../services/${name}/src/main.ts`);
  const child = spawn(process.execPath, [main], { env, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  const started = Promise.withResolvers<void>();
  let last = "";
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => {
      last = line;
      hear(line);
      if (line.includes('"msg":"started"')) started.resolve();
    });
  }
  exited.then(() => started.reject(new Error(`The ${name} did not start: ${last}`)));
  await started.promise;
  return { child, exited };
}

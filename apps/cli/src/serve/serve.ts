import { messageOf, UsageError } from "@coursewright/contracts";
import { untilSignal } from "@coursewright/platform";
import { browserLink } from "../client/browser-link.ts";
import { askToStop } from "../client/local-server.ts";
import { EXIT, type Exit } from "../exit.ts";
import { inHome, makeHome } from "../local/home.ts";
import { runningServer } from "../local/server-file.ts";
import { LEARN, typedPath, warn } from "../terminal/print.ts";
import { lockHome } from "./lock-home.ts";
import { runStack } from "./run-stack.ts";

const LOCK_PATIENCE_MS = 90_000;

/** Takes over from a background server, if there is one. */
export async function serve({ port }: { port?: number | undefined }): Promise<Exit> {
  await makeHome();
  const other = await runningServer();
  if (other && !other.background) throw new UsageError(`learn serve is already running, at ${other.url}.`);
  if (other) askToStop(other);
  const unlock = await lockHome(LOCK_PATIENCE_MS);
  if (!unlock) throw new Error(`Another process is using ${inHome()}. Try again when it has ended.`);

  await runStack({ port, background: false }, ({ url, platform }) => {
    const token = process.env.LEARN_TOKEN?.trim() ? "LEARN_TOKEN" : `in ${typedPath(inHome("token"))}`;
    warn(`Serving at ${url}. The token is ${token}. Ctrl-C stops.`);
    const link = browserLink({ url, token: platform.env.LEARN_TOKEN ?? "" });
    warn(
      process.stderr.isTTY ? `In the browser: ${link}` : `${LEARN} open prints a signed-in link to the browser app.`,
    );
    return untilSignal();
  }).catch((error: unknown) => {
    throw /EADDRINUSE|listen EACCES/.test(messageOf(error))
      ? new UsageError("That port cannot be used. Name another with --port.")
      : error;
  });
  unlock();
  // Providers' clients may keep connections open.
  return process.exit(EXIT.done);
}

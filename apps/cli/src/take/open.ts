import { browserLink } from "../client/browser-link.ts";
import { connect } from "../client/connect.ts";
import { syncProgress } from "../client/sync-progress.ts";
import { EXIT, type Exit } from "../exit.ts";
import { findBuild, saveBuild } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, warn } from "../terminal/print.ts";
import { viewOrImport } from "./course-server.ts";

/** With no course yet, the link leads to the page that starts one. */
export async function open(named: string | undefined, { json }: JsonFlag): Promise<Exit> {
  const build = named === undefined ? await findBuild(named).catch(() => undefined) : await findBuild(named);
  const gateway = await connect({ currentSettings: true });
  if (build) {
    await viewOrImport(gateway, build);
    // The browser works in the folder that is remembered.
    await saveBuild({ ...build, usedAt: new Date().toISOString() });
    if (build.out) await syncProgress(gateway.address, build.out);
  }
  const url = browserLink(gateway.address, build?.courseId);
  if (json) printJson({ url, course: build?.courseId ?? null });
  else {
    warn("Open this link in a browser. It signs you in, so keep it to yourself.");
    say(url);
  }
  return EXIT.done;
}

import { resolve } from "node:path";
import { z } from "zod";

/** A program on this machine, and what it cannot start without. */
export interface HostProgram {
  executable: string;
  libraries: string[];
}

const Report = z.object({ sharedObjects: z.array(z.string()) });
let libraries: string[] | undefined;

/** The Node that runs Coursewright, which is also the one that runs jobs. */
export function ownNode(): HostProgram {
  // Otherwise the report looks up the name of every open socket's peer.
  libraries ??= Report.parse(Object.assign(process.report, { excludeNetwork: true }).getReport())
    .sharedObjects.filter((path) => /^\/.*\.(so(\.\d+)*|dylib)$/.test(path))
    .map((path) => resolve(path));
  return { executable: process.execPath, libraries };
}

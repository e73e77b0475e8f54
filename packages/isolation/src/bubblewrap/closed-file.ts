import { statSync } from "node:fs";
import type { HostProgram } from "../host/own-node.ts";

/** A file of the program that only its owner or group may use. Its folders do not matter, since each file is mounted. */
export function closedFile({ executable, libraries }: HostProgram): string | undefined {
  const lacks = (path: string, bits: number): boolean => (statSync(path).mode & bits) !== bits;
  return lacks(executable, 0o005) ? executable : libraries.find((library) => lacks(library, 0o004));
}

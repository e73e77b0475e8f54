import { randomInt } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

/** An argument for `sleep` that no other process has, by which a test finds what its job started. */
export function newMark(): string {
  return `100.${randomInt(1e11, 1e12)}`;
}

/** The ids of the marked processes, as the host sees them. */
export function marked(mark: string): string[] {
  return readdirSync("/proc").filter((entry) => {
    try {
      return /^\d+$/.test(entry) && readFileSync(`/proc/${entry}/cmdline`, "utf8") === `sleep\0${mark}\0`;
    } catch {
      return false;
    }
  });
}

/** Code that starts a marked process in a session of its own, and does not wait for it. */
export function startMarked(mark: string): string {
  return `import { spawn } from "node:child_process";
spawn("sleep", ["${mark}"], { detached: true, stdio: "ignore" }).unref();
`;
}

import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { SERVICES } from "@coursewright/contracts";
import { expect, test } from "vitest";
import { expectUnharmed, holdAt, type Outcome, outcomeOf } from "./builds.ts";
import { inspect, linesOf, ROOT } from "./start-compose.ts";
import type { Server } from "./start-server.ts";

async function manualsCommands(): Promise<string[]> {
  const manual = await readFile(join(ROOT, "docs/server.md"), "utf8");
  const section = manual.split(/^## /m).find((each) => each.startsWith("Backup and restore")) ?? "";
  return [...section.matchAll(/```sh\n([^`]*)```/g)].map(([, commands = ""]) => commands);
}

/** It leaves a new stack, with one replica of each service. */
export function backupSuite(server: Server, undisturbed: () => Outcome): void {
  /** As when pasted into a shell, which goes on after a step fails. */
  const run = (commands: string): Promise<unknown> =>
    promisify(execFile)("sh", ["-c", commands], { cwd: server.home, env: server.env, maxBuffer: 100_000_000 });

  test("the manual's commands bring back the token, a finished course, and one in mid-build", async () => {
    const [backUp = "", restore = "", ...others] = await manualsCommands();
    expect([backUp, restore, others]).toEqual([
      expect.stringContaining("pg_dump"),
      expect.stringContaining("pg_restore"),
      [],
    ]);
    const { id, gate } = await holdAt(server, /^plan\//);
    await run(backUp);

    // The call stays unanswered, so the curriculum stops when its grace is over.
    await server.compose("stop");
    const stopped = await inspect(linesOf(await server.compose("ps", "--all", "--quiet", ...SERVICES)));
    expect(stopped.filter(({ State }) => State.ExitCode !== 0).map(({ Name }) => Name)).toEqual([]);
    gate.open();

    await server.compose("down", "-v");
    await run(restore);
    await server.reconnect();
    expect(await server.compose("logs", "intake")).not.toContain("LEARN_TOKEN=");
    expect(await server.gateway.files(undisturbed().id)).toEqual(undisturbed().files);
    expect(await server.gateway.bill(undisturbed().id)).toEqual(undisturbed().bill);
    expectUnharmed(await outcomeOf(server, id), undisturbed(), gate.held);
  });

  test("the manual's restore changes nothing with a damaged file, and when run again keeps what was live", async () => {
    const [, restore = ""] = await manualsCommands();
    const psql = (database: string, sql: string): Promise<string> =>
      server.compose("exec", "-T", "postgres", "psql", "-U", "learn", "-d", database, "-Atc", sql);
    await psql("learn", "CREATE TABLE since_the_backup AS SELECT 'work' AS kept");

    await run("head -c 20000 $(ls coursewright*.dump) > cut && mv cut coursewright-cut.dump");
    await expect(run(restore)).rejects.toThrow();
    expect(await psql("learn", "TABLE since_the_backup")).toContain("work");

    await run(`rm coursewright-cut.dump\n${restore}`);
    await server.reconnect();
    await expect(psql("learn", "TABLE since_the_backup")).rejects.toThrow();
    const aside = await psql("learn", "SELECT max(datname) FROM pg_database WHERE datname ~ '^before_restore'");
    expect(await psql(aside.trim(), "TABLE since_the_backup")).toContain("work");
    expect(await server.gateway.files(undisturbed().id)).toEqual(undisturbed().files);
  });
}

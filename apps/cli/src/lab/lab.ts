import { mkdir, rm } from "node:fs/promises";
import { UsageError } from "@coursewright/contracts";
import { EXIT } from "../exit.ts";
import { inHome, makeHome } from "../local/home.ts";
import { confirm } from "../terminal/ask-line.ts";
import { warn } from "../terminal/print.ts";
import { labEnv, withoutAccounts } from "./lab-env.ts";
import { motoCommand, pathFor } from "./lab-programs.ts";
import { openAccount } from "./open-account.ts";
import { runCommand } from "./run-command.ts";
import { journalOf, separateStates } from "./separate-states.ts";
import { serveAccount } from "./serve-account.ts";
import { startMoto } from "./start-moto.ts";
import { chosenWorkspace, isLabWorkspace, labWorkspace } from "./workspace.ts";

export interface LabFlags {
  realAws?: boolean;
  reset?: boolean;
}

async function onRealAws(command: string[]): Promise<number> {
  const workspace = await chosenWorkspace(process.cwd(), process.env);
  if (isLabWorkspace(workspace)) {
    throw new UsageError(`Terraform's workspace ${workspace} holds the emulator's state. Choose another first.`);
  }
  warn(`This runs "${command.join(" ")}" on your own AWS account. What it creates costs money until you destroy it.`);
  if (await confirm("Use your real AWS account?")) return runCommand(command, process.env);
  warn("Nothing was run.");
  return EXIT.failed;
}

async function onEmulator(command: string[], reset: boolean): Promise<number> {
  await makeHome();
  await mkdir(inHome("lab"), { recursive: true });
  const journal = journalOf(process.cwd());
  if (reset) await rm(journal, { force: true });
  await using moto = await startMoto(await motoCommand(), withoutAccounts(process.env));
  await using server = await serveAccount(await openAccount(moto.port, journal));
  const workspace = labWorkspace(await chosenWorkspace(process.cwd(), process.env));
  warn(
    `AWS is emulated here, and your own credentials are hidden. Terraform's state is in the workspace ${workspace}.`,
  );
  return await runCommand(command, { ...labEnv(process.env, server.port), TF_WORKSPACE: workspace });
}

/** Gives the command's own exit code. */
export async function lab(given: string[], { realAws = false, reset = false }: LabFlags): Promise<number> {
  if (realAws && reset) throw new UsageError("--reset is for the emulator. Leave it out with --real-aws.");
  const command = given.length > 0 ? given : [process.env.SHELL || "/bin/sh"];
  if (process.env.LEARN_LAB) {
    if (realAws || reset) throw new UsageError('This shell is already in a lab. Type "exit" first.');
    return runCommand(command, process.env);
  }
  process.env.PATH = await pathFor(command, given.length === 0);
  await separateStates(process.cwd());
  if (given.length === 0) warn('Opening a shell. Type "exit" to leave it.');
  return realAws ? onRealAws(command) : onEmulator(command, reset);
}

import { execFile } from "node:child_process";
import { readdir } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import type { Laptop } from "@coursewright/testkit/laptop";

const root = join(import.meta.dirname, "..");

/** What an outer `npm run` says of itself. The settings for reaching a registry stay. */
const OF_OUTER_NPM = /^npm_config_(prefix|global_prefix|local_prefix|ignore_scripts)$/i;

/** Installs the working tree as a user would, into the laptop's home, and returns the path of the command. */
export async function installCommand(laptop: Laptop, from: "npm pack" | "git"): Promise<string> {
  const prefix = join(laptop.home, "my programs");
  const others = (laptop.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  laptop.env.PATH = [join(prefix, "bin"), ...others].join(delimiter);
  const env = Object.fromEntries(Object.entries(laptop.env).filter(([name]) => !OF_OUTER_NPM.test(name)));
  const run = (cwd: string, program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd, env });

  async function pack(): Promise<string> {
    await run(root, "npm", "pack", "--loglevel=error", "--pack-destination", laptop.home);
    return `./${(await readdir(laptop.home)).find((name) => name.endsWith(".tgz"))}`;
  }
  async function commit(): Promise<string> {
    const repository = join(laptop.home, "coursewright.git");
    const git = ["--git-dir", repository, "--work-tree", root, "-c", "user.name=test", "-c", "user.email=test@test"];
    await run(root, "git", "init", "-q", "--bare", repository);
    await run(root, "git", ...git, "add", "-A");
    await run(root, "git", ...git, "commit", "-qm", "The working tree");
    return `git+${pathToFileURL(repository)}`;
  }

  const source = await (from === "git" ? commit() : pack());
  await run(laptop.home, "npm", "install", "-g", "--prefer-offline", "--prefix", prefix, source);
  return join(prefix, "bin/learn");
}

import type { SourceFile } from "@coursewright/contracts";
import { z } from "zod";
import { byName, type Libraries, leastOf, newestFirst, textOf, type Use } from "../libraries.ts";
import { shellWord } from "../shell-word.ts";
import { guardNpm } from "./guard-npm.ts";
import { npmFailure } from "./npm-failure.ts";
import { npmSettings } from "./npm-settings.ts";

/** The runtimes bring their own test runners. */
const RUNNERS = /^(@jest\/.*|jest|vitest|mocha)$/;
const QUIETLY = "--no-update-notifier --no-color --loglevel=error";

const Versions = z.record(z.string(), z.string()).catch({});
const Manifest = z.object({ dependencies: Versions, devDependencies: Versions });
const Viewed = z.object({ "dist-tags": Versions, versions: z.union([z.array(z.string()), z.string()]) });

/** Only what the code imports: a manifest also lists linters and compilers, which no run needs. */
function usedBy(files: SourceFile[]): Use[] {
  const code = textOf(files, /\.[cm]?[jt]sx?$/);
  const isImported = (name: string): boolean =>
    ['"', "'"].some((quote) => code.includes(`${quote}${name}${quote}`) || code.includes(`${quote}${name}/`));
  try {
    const { dependencies, devDependencies } = Manifest.parse(JSON.parse(textOf(files, /^package\.json$/)));
    return Object.entries({ ...devDependencies, ...dependencies })
      .filter(([name]) => !RUNNERS.test(name.replace("@types/", "")) && isImported(name.replace("@types/", "")))
      .map(([name, range]) => ({ name, version: leastOf(range) }));
  } catch {
    return [];
  }
}

export const npm: Libraries = {
  name: /^(@[a-z0-9][a-z0-9._-]*\/)?[a-z0-9][a-z0-9._-]*$/,
  version: /^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$/,
  example: "an npm package, such as fastify 5.1.0",
  tools: [],
  releases: {
    // With no tag, a name such as x.tgz would be taken for a file.
    script: (name) => `npm view ${shellWord(`${name}@latest`)} dist-tags versions --json ${QUIETLY}`,
    read(output) {
      const viewed = Viewed.safeParse([JSON.parse(output || "{}")].flat()[0]).data;
      const releases = [viewed?.versions ?? []].flat().filter((version) => !version.includes("-"));
      return [viewed?.["dist-tags"].latest ?? [], newestFirst(releases)].flat();
    },
  },
  manifest(packages) {
    const dependencies = Object.fromEntries(byName(packages));
    return [{ path: "package.json", content: JSON.stringify({ name: "packages", private: true, dependencies }) }];
  },
  // The flags overrule settings that would install elsewhere, install nothing, or leave out a native compiler.
  // Fetching a git dependency runs its code, whatever --ignore-scripts says.
  install: [
    "npm_config_allow_git=none npm install --ignore-scripts --prefix . --global=false --workspaces=false",
    "--include=optional --dry-run=false --package-lock-only=false --install-strategy=hoisted --umask=022",
    `--no-audit --no-fund --json=false ${QUIETLY}`,
  ].join(" "),
  settings: npmSettings,
  failure: npmFailure,
  usedBy,
  guard: guardNpm,
};

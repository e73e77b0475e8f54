import { join } from "node:path";
import { fetchFailure } from "../fetch-failure.ts";
import { byName, type Libraries, localMirrorsIn, networkVariables, newestFirst, textOf } from "../libraries.ts";
import type { Tool } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";

export const GO: Tool = { name: "go-nocgo", label: "Go", version: "1.26", follows: "go" };

const SETTING = /^GO(PROXY|SUMDB|NOSUMDB|PRIVATE|NOPROXY|INSECURE)$/;
/** Only from a proxy: going to a module's own host would reach an address that a model chose. */
const FETCHING = `export GOTOOLCHAIN=local GOWORK=off GOFLAGS=-modcacherw GOMODCACHE="$PWD/modules" GOCACHE="$DOWNLOADS/go" GOVCS='*:off'
GOPROXY=$(go env GOPROXY | sed 's/[,|]direct$//') && export GOPROXY && go mod init exercise 2>/dev/null || exit`;

export const modules: Libraries = {
  name: /^[a-z0-9][a-z0-9-]*(\.[a-z0-9-]+)+(\/[A-Za-z0-9_][\w.~-]*)+$/,
  version: /^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?(\+incompatible)?$/,
  example: "a Go module, such as github.com/gin-gonic/gin v1.10.0",
  tools: [GO],
  releases: {
    script: (name) =>
      `${FETCHING}\ngo list -m -versions -f '{{.Version}} {{join .Versions " "}}' ${shellWord(`${name}@latest`)}`,
    read(output) {
      const [latest = "", ...others] = output.trim().split(" ");
      return [latest, ...newestFirst(others.filter((version) => !version.includes("-")))];
    },
  },
  manifest: (packages) => [
    {
      path: "wanted.txt",
      content: byName(packages)
        .map(([name, version]) => `${name}/...@${version}\n`)
        .join(""),
    },
  ],
  install: `${FETCHING}\ngo get $(cat wanted.txt)`,
  async settings(env, _, read) {
    const folder =
      env.XDG_CONFIG_HOME ??
      join(env.HOME ?? "", process.platform === "darwin" ? "Library/Application Support" : ".config");
    const saved = (await read(env.GOENV ?? join(folder, "go/env"))).matchAll(/^(\w+)=(.*)$/gm);
    const variables = networkVariables({ ...Object.fromEntries(saved.map(([, ...pair]) => pair)), ...env }, SETTING);
    return { files: [], env: variables, folders: localMirrorsIn(variables.GOPROXY ?? "") };
  },
  failure: fetchFailure(
    "Go",
    "GOPROXY",
    /\b(404|410)\b|no such file or directory|no matching versions|unknown revision|requires go >=|declares its path as/,
  ),
  usedBy: (files) =>
    [
      ...textOf(files, /^go\.mod$/).matchAll(
        /^\s*(?:require\s+)?([\w./~-]+)\s+(v\d\S*)[ \t]*(?!.*(?:indirect|=>))(?:\/\/.*)?$/gm,
      ),
    ].map(([, name = "", version = ""]) => ({ name, version })),
};

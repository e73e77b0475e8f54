import type { Packages } from "../job.ts";
import { byName, type Libraries, newestFirst, textOf } from "../libraries.ts";
import type { Tool } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";
import { pipFailure } from "./pip-failure.ts";
import { pipSettings } from "./pip-settings.ts";

export const PYTHON_TOOLS: Tool[] = [{ name: "python", label: "Python", version: "3.13" }, { name: "pip" }];

const PIP = "PIP_USER=0 PIP_REQUIRE_VIRTUALENV=0 python -s -B -m pip";
// Building a source package runs its code, and unpacking a wheel does not.
const FLAGS = "--only-binary=:all: --no-input --no-color --disable-pip-version-check --retries 2";

export function requirementsOf(packages: Packages): string {
  return byName(packages)
    .map(([name, version]) => `${name}==${version}\n`)
    .join("");
}

export const pip: Libraries = {
  name: /^[A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?$/,
  version: /^\d+(\.\d+)+((a|b|rc)\d+)?(\.post\d+)?$/,
  example: "a pip package, such as requests 2.32.3",
  spelled: (name) => name.toLowerCase().replace(/[-_.]+/g, "-"),
  tools: PYTHON_TOOLS,
  releases: {
    script: (name) => `${PIP} index versions ${FLAGS} ${shellWord(name)}`,
    read: (output) => newestFirst(/^Available versions: (.*)/m.exec(output)?.[1]?.split(", ") ?? []),
  },
  manifest: (packages) => [{ path: "requirements.txt", content: requirementsOf(packages) }],
  install: `${PIP} install ${FLAGS} --target site --requirement requirements.txt --progress-bar off`,
  settings: pipSettings,
  failure: pipFailure,
  usedBy: (files) =>
    [...textOf(files, /^requirements\.txt$/).matchAll(/^([\w.-]+)(?:\[.*\])?\s*[=>~]=\s*([\w.]+)/gm)]
      .map(([, name = "", version = ""]) => ({ name, version }))
      .filter(({ name }) => !/^pytest(-.*)?$/.test(name)),
  guard(files) {
    const text = textOf(files, /^requirements\.txt$/);
    return text === "" || /^--only-binary/m.test(text)
      ? []
      : [{ path: "requirements.txt", content: `--only-binary=:all:\n${text}` }];
  },
};

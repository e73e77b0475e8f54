import type { Toolchain } from "@coursewright/contracts";
import { INSTALL_SECONDS, type Job, type Limits, runtimeFor, serversOf, shellWord } from "@coursewright/runtimes";
import { preludeOf } from "../prelude.ts";
import { warmServer } from "../servers/scripts.ts";

export const WARM_UP_LIMITS: Limits = {
  seconds: INSTALL_SECONDS,
  memoryMb: 4096,
  processes: 512,
  outputKb: 10_240,
  diskMb: 2048,
};

/** Keeps what the tools' activation scripts add to the environment. They are written for bash. */
const ACTIVATE = `exported() { (set -o posix; export -p); }
exported >before
export CONDA_PREFIX=$TOOLS
for script in "$TOOLS"/etc/conda/activate.d/*.sh; do [ ! -f "$script" ] || . "$script"; done >/dev/null 2>&1
exported | grep -vxFf before | grep -Ev '^export (CONDA_BACKUP_|_|OLDPWD|PWD)'; :`;

/** The work that is done once for a toolchain. It runs the tools' own code, and so runs in the sandbox. */
export function warmUpOf(toolchain: Toolchain): Job {
  const { warmUp } = runtimeFor(toolchain.runtime);
  const steps = [...serversOf(toolchain).map(warmServer), ...(warmUp ? [warmUp.script] : [])];
  const script = [
    "exec 2>&1; umask 022",
    `mkdir "$WARM/bin" && bash -c ${shellWord(ACTIVATE)} >"$WARM/activate.sh" && rm before || exit`,
    preludeOf(toolchain),
    ...steps.map((step) => `(set -e\n${step}\n)\n[ $? = 0 ] || exit 1`),
    'chmod -R a+rX "$WARM"/*',
  ];
  return { files: warmUp?.files ?? [], script: script.join("\n") };
}

import type { Toolchain } from "@coursewright/contracts";
import { runtimeFor, serversOf } from "@coursewright/runtimes";

/** The shell lines that come before everything that runs with a toolchain. */
export function preludeOf(toolchain: Toolchain): string {
  const servers = serversOf(toolchain).map(({ environment }) => environment);
  return [
    '[ ! -f "$WARM/activate.sh" ] || . "$WARM/activate.sh"',
    ...(servers.length > 0 ? [`export RUN="\${TMPDIR%/jobs}/.run" PORT_SHIFT="\${PORT_SHIFT:-0}"`, ...servers] : []),
    runtimeFor(toolchain.runtime).environment ?? "",
  ].join("\n");
}

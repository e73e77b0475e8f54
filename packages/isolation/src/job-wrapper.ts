import type { Exit } from "@coursewright/runtimes";
import type { Mounts } from "./isolation.ts";

/** The folders of a job, as it sees them. */
export interface Places {
  /** Its own folder. Those of other jobs, and the servers' data, lie beside it. */
  work: string;
  tmp: string;
  packages: string;
  tools?: string | undefined;
  warm?: string | undefined;
  shell?: string | undefined;
  state?: string | undefined;
  exercise?: string | undefined;
  /** Where Node and the system's programs are, as in PATH. */
  path: string;
  /** Raises the servers' ports, where loopback is shared with other programs. */
  portShift?: number;
}

/** Where a sandbox with a file system of its own has things. */
export const INSIDE = {
  root: "/sandbox",
  packages: "/packages/ready",
  warm: "/warm/ready",
  state: "/state/ready",
  exercise: "/sandbox/exercise",
} as const;

export function placesInside({ warm, state, exercise }: Mounts, slot: number, path: string): Places {
  return {
    ...{ work: `${INSIDE.root}/${slot}`, tmp: "/tmp", packages: INSIDE.packages, path },
    ...{ warm: warm && INSIDE.warm, exercise: exercise && INSIDE.exercise },
    state: state && !state.writable ? INSIDE.state : undefined,
  };
}

export const STARTED = "\u001ejob started\n";
const ENDED = "\u001ejob ended ";

// Counting uses only built-ins, since a job that used up its processes leaves none to fork.
const WRAPPER = `
ulimit -c 0
mkdir -p "$HOME" && cd "$HOME" && tar -xmf - || exit 1
unset OLDPWD
printf '${STARTED}' >&2
sh -c "$1" </dev/null
status=$?
set -- /proc/[0-9]*
printf '${ENDED}%s %s\\n' "$status" "$#" >&2
`;

/** The command that runs a script with nothing in its environment but where things are. */
export function cleanCommand(script: string, places: Places): string[] {
  const { work, tmp, packages, tools, warm, shell, path, portShift } = places;
  const PATH = [...[warm, tools, shell].flatMap((folder) => (folder ? `${folder}/bin` : [])), path].join(":");
  const env = { PATH, HOME: work, TMPDIR: tmp, PACKAGES: packages, TOOLS: tools, WARM: warm, PORT_SHIFT: portShift };
  const variables = Object.entries({ ...env, LANG: "C.UTF-8", TZ: "UTC", NO_COLOR: "1" });
  const assignments = variables.flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
  return ["/usr/bin/env", "-i", ...assignments, "/bin/sh", "-c", script, "job"];
}

/**
 * The command that runs a script in a folder filled from the tar on standard input. It frames standard error, which
 * tells a sandbox that failed to start from code that failed.
 */
export function wrapJob(script: string, places: Places, epilogue = ""): string[] {
  return [...cleanCommand(WRAPPER + epilogue, places), script];
}

export function nodeCommand(program: string, places: Places): string[] {
  return [...cleanCommand('ulimit -c 0; exec node -e "$1"', { ...places, tools: undefined }), program];
}

function withoutPlaces(text: string, { work, tmp, packages, tools }: Places): string {
  let result = text;
  for (const folder of [work, packages, ...(tools ? [tools] : [])]) {
    for (const spelling of [`file://${encodeURI(folder)}`, folder]) {
      // Only a whole path: "/sandbox/0" is also the tail of the route "/api/sandbox/0".
      const path = `(?<![\\w/.-])${RegExp.escape(spelling)}`;
      result = result.replace(new RegExp(`${path}/`, "g"), "").replace(new RegExp(`${path}(?![\\w-])`, "g"), ".");
    }
  }
  return result.replaceAll(tmp, "/tmp");
}

/** Undoes the framing of a job that started. `processesLeft` counts all that its /proc showed at the end. */
export function unwrapJob(stdout: string, stderr: string, places: Places): { exit: Exit; processesLeft: number } {
  const body = stderr.slice(stderr.indexOf(STARTED) + STARTED.length);
  const end = body.lastIndexOf(ENDED);
  // With no closing frame, the job killed its own wrapper.
  const [, status = "1", left = "0"] = end < 0 ? [] : (/^(\d+) (\d+)/.exec(body.slice(end + ENDED.length)) ?? []);
  return {
    exit: {
      status: Number(status),
      stdout: withoutPlaces(stdout, places),
      stderr: withoutPlaces(end < 0 ? body : body.slice(0, end), places),
    },
    processesLeft: Number(left),
  };
}

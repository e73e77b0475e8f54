import { readFileSync, writeFileSync } from "node:fs";

const NOBODY = "65534";
const NAMESPACE_QUOTA = "/run/max-user-namespaces";

/** How a job comes to run as an unprivileged user that cannot make namespaces of its own. */
export interface Identity {
  args: string[];
  /** Goes before the job's command. */
  prefix: string[];
  /** Called with the sandbox's first process, which waits on the gate until this returns. */
  admit(pid: number): void;
}

const plainUser: Identity = {
  args: ["--uid", NOBODY, "--gid", NOBODY, "--disable-userns"],
  prefix: [],
  admit: () => {},
};

/**
 * Under root, `--uid` is only another name for root, and starting bwrap as nobody would lock it out of a private
 * home folder. So bwrap mounts as root in a namespace that knows every user, and the job then becomes nobody.
 * bwrap refuses `--disable-userns` in that mode, so the new namespace's own quota is set to zero instead.
 */
function root(gateFd: number): Identity {
  const drop = `setpriv --reuid ${NOBODY} --regid ${NOBODY} --clear-groups --inh-caps=-all --bounding-set=-all`;
  return {
    args: [
      ...["--userns-block-fd", String(gateFd), "--cap-drop", "ALL"],
      ...["SETUID", "SETGID", "SETPCAP", "SYS_RESOURCE"].flatMap((name) => ["--cap-add", `CAP_${name}`]),
      ...["--bind", "/proc/sys/user/max_user_namespaces", NAMESPACE_QUOTA],
    ],
    prefix: ["/bin/sh", "-c", `echo 0 >${NAMESPACE_QUOTA} && exec ${drop} "$@" ${gateFd}<&-`, "drop"],
    admit(pid) {
      for (const map of ["uid_map", "gid_map"]) {
        const own = readFileSync(`/proc/self/${map}`, "utf8");
        writeFileSync(`/proc/${pid}/${map}`, own.replace(/^ *(\d+) +\d+ +(\d+)$/gm, "$1 $1 $2"));
      }
    },
  };
}

export function identity(gateFd: number): Identity {
  return process.getuid?.() === 0 ? root(gateFd) : plainUser;
}

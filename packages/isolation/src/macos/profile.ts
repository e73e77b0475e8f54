import { ownNode } from "../host/own-node.ts";
import type { Mounts } from "../isolation.ts";

const SYSTEM = [
  ...["/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/libexec", "/usr/share"],
  ...["/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes", "/Library/Apple"],
  ...["/Library/Developer/CommandLineTools", "/Applications/Xcode.app", "/private/etc/ssl"],
  ...["/private/var/db/dyld", "/private/var/db/timezone", "/private/var/select", "/dev/fd"],
  ...["/opt/homebrew/etc/openssl@3/openssl.cnf", "/usr/local/etc/openssl@3/openssl.cnf"],
];
const SYSTEM_FILES = ["/", "/private/etc/hosts", "/private/etc/localtime", "/dev/random", "/dev/urandom"];

const quoted = (kind: string, paths: string[]): string => paths.map((path) => `(${kind} "${path}")`).join(" ");

/** The user's own paths are parameters, so that no name of a folder is read as a rule. */
function profile(readable: number, writable: number): string {
  const params = (name: string, count: number): string =>
    Array.from({ length: count }, (_, index) => `(subpath (param "${name}${index}"))`).join(" ");
  const own = params("WRITE", writable);
  return `(version 1)
(deny default)
(allow process-fork process-exec)
(allow signal (target same-sandbox))
(allow process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow file-read-metadata)
(allow file-read* file-map-executable ${quoted("subpath", SYSTEM)} ${quoted("literal", SYSTEM_FILES)} ${params("READ", readable)})
(allow file-read* file-write* file-map-executable ${own})
(allow pseudo-tty)
(allow file-read* file-write-data file-ioctl ${quoted("literal", ["/dev/null", "/dev/zero", "/dev/tty", "/dev/ptmx"])} (subpath "/dev/fd"))
(allow file-read* file-write* file-ioctl (require-all (regex #"^/dev/ttys[0-9]+") (extension "com.apple.sandbox.pty")))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow ipc-posix-sem ipc-posix-shm ipc-sysv-shm ipc-sysv-sem)
(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))
(allow system-socket (socket-domain AF_UNIX))
(allow network-bind network-inbound network-outbound ${own})`;
}

/** The arguments of `sandbox-exec`, up to the command. */
export function seatbeltArguments(mounts: Mounts, scratch: string): string[] {
  const { tools, packages, warm, shell, state, exercise, isWarming } = mounts;
  const { executable, libraries } = ownNode();
  const given = (paths: (string | false | undefined)[]): string[] => paths.flatMap((path) => path || []);
  const readable = given([executable, ...libraries, tools, packages, warm, shell, state?.path]);
  const writable = given([scratch, isWarming && warm, state?.writable && state.path, exercise]);
  const defined = (name: string, paths: string[]): string[] =>
    paths.flatMap((path, index) => ["-D", `${name}${index}=${path}`]);
  return ["-p", profile(readable.length, writable.length), ...defined("READ", readable), ...defined("WRITE", writable)];
}

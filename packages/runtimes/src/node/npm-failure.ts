import { InstallError } from "../install-error.ts";
import type { Packages } from "../job.ts";

const NETWORK =
  /^(ECONN|ENOTFOUND|EAI_|ETIMEDOUT|E\w*TIMEOUT|ENET|EHOST|EPIPE|ENOTCACHED|ERR_SOCKET|FETCH_|E5\d\d|E4(08|29))|CERT|SSL|TLS/;

/** Quotes only npm's error code and a package's name: the rest may hold a registry's address and credentials. */
export function npmFailure(output: string, packages: Packages): InstallError {
  const code = /^npm (?:error|ERR!) code (\w+)/m.exec(output)?.[1];
  const all = Object.entries(packages)
    .map(([name, version]) => `${name}@${version}`)
    .join(", ");
  const named = /(?:No matching version found for |')((?:@[\w.-]+\/)?[\w.-]+@[\w.^~-]*\w)/.exec(output)?.[1];
  const permanent = (message: string): InstallError => new InstallError(message, { permanent: true });
  const passing = (message: string): InstallError => new InstallError(message, { permanent: false });

  if (code === "E404" || code === "ETARGET" || code === "ENOVERSIONS" || code === "EINVALIDTAGNAME") {
    return permanent(`There is no such package or version: ${named ?? `one of ${all}`}. Check its name and version.`);
  }
  if (code === "ERESOLVE" || code === "EBADPLATFORM" || code === "EALLOWGIT" || code === "EUNSUPPORTEDPROTOCOL") {
    return permanent(`npm cannot install ${all} together here (${code}). Choose other packages or versions.`);
  }
  if (code === "E401" || code === "E403" || code === "ENEEDAUTH") {
    return passing(`The npm registry refused to give ${all} (${code}). Check your npm login and try again.`);
  }
  if (code && NETWORK.test(code)) {
    return passing(`Could not reach the npm registry (${code}). Check your network and npm settings, then try again.`);
  }
  if (/npm: (command )?not found/.test(output)) return passing("npm is not on PATH. Install it and try again.");
  return passing(`npm could not install ${all}${code ? ` (${code})` : ""}. Check that "npm install" works here.`);
}

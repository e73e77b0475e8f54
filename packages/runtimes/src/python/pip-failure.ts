import { InstallError } from "../install-error.ts";
import type { Packages } from "../job.ts";

const NETWORK = /Retrying \(Retry|ConnectionError|ProxyError|SSLError|timed out|too many 5\d\d|HTTP error (5\d\d|429)/;

/** Quotes only a package's name: the rest of pip's output may hold an index's address and credentials. */
export function pipFailure(output: string, packages: Packages): InstallError {
  const all = Object.entries(packages)
    .map(([name, version]) => `${name}==${version}`)
    .join(", ");
  const missing = /No matching distribution found for ([\w.=<>!~,-]+)/.exec(output)?.[1];
  const permanent = (message: string): InstallError => new InstallError(message, { permanent: true });
  const passing = (message: string): InstallError => new InstallError(message, { permanent: false });

  if (/ResolutionImpossible/.test(output)) {
    return permanent(`pip cannot install ${all} together. Choose other packages or versions.`);
  }
  if (/\b40[13] (Client )?Error|HTTP error 40[13]/.test(output)) {
    return passing(`The package index refused to give ${all}. Check your pip login and try again.`);
  }
  // pip reports an index that it cannot reach as a package that does not exist.
  if (NETWORK.test(output)) {
    return passing("Could not reach the Python package index. Check your network and pip settings, then try again.");
  }

  if (missing) {
    return permanent(`There is no wheel of ${missing} for this Python. Check its name and version, or choose another.`);
  }
  return passing(`pip could not install ${all}. Check your pip settings, then try again.`);
}

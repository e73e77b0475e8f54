import { InstallError } from "./install-error.ts";
import { type Libraries, listed } from "./libraries.ts";

/** For a package manager that says plainly when a library does not exist. Anything else may pass. */
export function fetchFailure(tool: string, settings: string, missing: RegExp): Libraries["failure"] {
  return (output, packages) =>
    missing.test(output)
      ? new InstallError(`${tool} finds no such library or version among ${listed(packages)}.`, { permanent: true })
      : new InstallError(
          `${tool} could not fetch ${listed(packages)}. Check your network and ${settings}, then try again.`,
          {
            permanent: false,
          },
        );
}

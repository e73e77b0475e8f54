import { InstallError } from "../install-error.ts";
import type { Packages } from "../job.ts";
import { listed } from "../libraries.ts";

const NO_SUCH_PROVIDER =
  /no available releases match|does not have a provider named|was not found in any of the search locations|does not have a package available/;

/** Quotes nothing of Terraform's output, which may hold a mirror's address and credentials. */
export function terraformFailure(output: string, packages: Packages): InstallError {
  const text = output.replace(/\s+/g, " ");
  const all = listed(packages);
  if (NO_SUCH_PROVIDER.test(text)) {
    const message = `There is no such provider or version for this system among ${all}. Check names, versions and your mirror.`;
    return new InstallError(message, { permanent: true });
  }
  const message = `Terraform could not install ${all}. Check your network and Terraform's mirror settings, then try again.`;
  return new InstallError(message, { permanent: false });
}

/** Tools or libraries could not be installed. The message is fit to show to a user. */
export class InstallError extends Error {
  override readonly name = "InstallError";
  /** True when trying again cannot help, as for a package or version that does not exist. */
  readonly permanent: boolean;

  constructor(message: string, { permanent }: { permanent: boolean }) {
    super(message);
    this.permanent = permanent;
  }
}

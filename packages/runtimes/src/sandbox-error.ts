/** The sandbox itself failed, which says nothing about the code that it was given. */
export class SandboxError extends Error {
  override readonly name = "SandboxError";
}

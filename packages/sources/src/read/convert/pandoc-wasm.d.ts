declare module "pandoc-wasm" {
  /** `options` are those of a Pandoc defaults file. `files` are all that it can open. */
  export function convert(
    options: Record<string, unknown>,
    stdin: string | null,
    files: Record<string, string | Blob>,
  ): Promise<{ stdout: string; stderr: string }>;
}

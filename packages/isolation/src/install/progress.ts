/** Hears what an install is doing. An update takes the place of the line before it. */
export type OnProgress = (text: string, isUpdate?: boolean) => void;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 1e6).toLocaleString("en-US")} MB`;
}

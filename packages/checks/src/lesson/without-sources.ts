/** A lesson's page without its closing list of facts, which are the docs' and which no check of the build reads. */
export function withoutSources(page: string): string {
  return page.replace(/\n## Sources\n\n(\d+\. .*\n)+$/, "");
}

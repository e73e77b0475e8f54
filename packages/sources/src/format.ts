export type Format =
  "markdown" | "mdx" | "html" | "rst" | "text" | "pdf" | "asciidoc" | "docx" | "notebook" | "openapi" | "man";

export const MEGABYTE = 1024 * 1024;
export const MAX_PAGE_BYTES = 10 * MEGABYTE;
export const FORMAT_NAMES =
  "Markdown, MDX, HTML, reStructuredText, AsciiDoc, plain text, PDF, DOCX, a notebook, OpenAPI or a man page";

const BY_EXTENSION: [RegExp, Format][] = [
  [/\.(md|markdown|mdown|mkdn?|mdwn|qmd|rmd|mdoc|livemd|svx)$/i, "markdown"],
  [/\.mdx$/i, "mdx"],
  [/\.(html?|xhtml)$/i, "html"],
  [/\.(rest|rst(\.txt)?)$/i, "rst"],
  [/(^|\/)llms(-full)?\.txt$/i, "markdown"],
  [/\.te?xt$/i, "text"],
  [/\.pdf$/i, "pdf"],
  [/\.(adoc|asciidoc)$/i, "asciidoc"],
  [/\.docx$/i, "docx"],
  [/\.ipynb$/i, "notebook"],
];

/** Most files with such a name are something else, so each of the signs must stand in its text too. */
const BY_CONTENT: [name: RegExp, signs: RegExp[], Format][] = [
  [/\.ya?ml$/i, [/^["']?(openapi|swagger)["']? *: *["']?[23]\.\d/m], "openapi"],
  [/\.json$/i, [/"(openapi|swagger)"\s*:\s*"[23]\.\d/, /"info"\s*:\s*\{/], "openapi"],
  [/\.([1-9][a-z]{0,6}|man)$/, [/^\.(TH|Dd) /m], "man"],
  [/(^|\/)(README|INSTALL|USAGE|FAQ|TUTORIAL|HACKING|CONTRIBUTING)$/, [], "text"],
];

export function formatOfName(name: string): Format | undefined {
  return BY_EXTENSION.find(([pattern]) => pattern.test(name))?.[1];
}

/** False when the name alone shows that a file is not docs. */
export function mayBeDocs(name: string): boolean {
  const plain = withoutGz(name);
  return formatOfName(plain) !== undefined || BY_CONTENT.some(([pattern]) => pattern.test(plain));
}

export function withoutGz(name: string): string {
  return name.replace(/\.gz$/, "");
}

export function isWeb(source: string): boolean {
  return /^https?:\/\//i.test(source) && URL.canParse(source);
}

/** Servers send most text files as `text/plain` or as bytes, so only a specific content type outranks the name. */
export function formatOf(source: string, contentType: string | undefined, bytes?: Uint8Array): Format | undefined {
  const type = contentType?.split(";")[0]?.trim().toLowerCase() ?? "";
  if (type === "text/html" || type === "application/xhtml+xml") return "html";
  if (type === "application/pdf") return "pdf";
  const name = withoutGz(isWeb(source) ? new URL(source).pathname : source);
  const byName = formatOfName(name);
  if (type.endsWith("markdown")) return byName === "mdx" ? "mdx" : "markdown";
  const ending = /json$|yaml$/.exec(type)?.[0];
  const known = byName ?? (bytes && formatOfContent(ending ? `.${ending}` : name, bytes));
  if (type === "text/plain") return known ?? "text";
  return known ?? (type === "" && isWeb(source) ? "html" : undefined);
}

function formatOfContent(name: string, bytes: Uint8Array): Format | undefined {
  const [, signs, format] = BY_CONTENT.find(([pattern]) => pattern.test(name)) ?? [];
  if (!signs) return undefined;
  // The signs are ASCII, so they show in any encoding once a BOM and UTF-16's zeros are gone.
  const text = Buffer.from(bytes)
    .toString("latin1")
    .replace(/^[\x80-\xff]+|\0/g, "");
  return signs.every((sign) => sign.test(text)) ? format : undefined;
}

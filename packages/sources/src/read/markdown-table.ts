/** The first row is the header. */
export function markdownTable([head = [], ...body]: string[][]): string {
  const rows = [head, head.map(() => "---"), ...body];
  return rows.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}

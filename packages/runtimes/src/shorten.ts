export function shorten(text: string, maxChars: number): string {
  // Postgres stores neither a NUL nor half of a surrogate pair.
  const kept = text.length > maxChars ? `${text.slice(0, maxChars - 1)}…` : text;
  return kept.replaceAll("\0", "\uFFFD").toWellFormed();
}

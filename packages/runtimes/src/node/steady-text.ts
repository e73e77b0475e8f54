const LOG_FIELD = /,"(time|pid|responseTime)":[\d.e-]+|,"hostname":"[^"]*"/g;
const FRAME =
  /^ {2,}(at .*(:\d+:\d+\)?|<anonymous>\)?|\((index \d+|native)\))|\.\.\. \d+ lines matching cause.*\.\.\.)(?<rest>[,\]]| \{.*)?$/;
/** No frame is this long, and the patterns need not be tried on a line that is. */
const MAX_FRAME_CHARS = 1000;

function steadyLine(line: string): string {
  const steady = line
    .replace(/^\(node:\d+\)/, "(node)")
    .replace(/(127\.0\.0\.1|localhost|\[::1\]|::1):(3[2-9]|[4-6]\d)\d{3}\b/g, "$1:PORT");
  if (steady.startsWith('{"level":')) {
    return steady
      .replace(LOG_FIELD, "")
      .replace(/(?:\\n {4}at [^"\\]*)+/g, "")
      .replace(/,"remotePort":\d+/, "");
  }
  return /^\s*[✔✖▶﹣⚠]/.test(steady) ? steady.replace(/ \([\d.]+ms\)/, "") : steady;
}

/** Drops what Node and its usual loggers print differently on each run or machine: stack frames, times, ids. */
export function steadyText(text: string): string {
  const lines: string[] = [];
  for (const line of text.split("\n")) {
    const frame = line.length < MAX_FRAME_CHARS ? FRAME.exec(line) : null;
    if (frame) lines.push((lines.pop() ?? "") + (frame.groups?.rest ?? ""));
    else if (!line.startsWith("ℹ duration_ms ")) lines.push(steadyLine(line));
  }
  return lines.join("\n");
}

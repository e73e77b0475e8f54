import { oneLine, plainText } from "@coursewright/contracts";
import { rewriteSpans, spansOf } from "./nodes.ts";

const MAX_PASSES = 8;

/** Any text as a line of Markdown that shows just that text. */
export function escapeInline(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>&|#~]/g, "\\$&");
}

export function codeBlock(code: string, language = ""): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${plainText(code).replace(/\n+$/, "")}\n${fence}`;
}

export function codeSpan(code: string): string {
  const ticks = "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  const space = code.includes("`") ? " " : "";
  return `${ticks}${space}${oneLine(code) || " "}${space}${ticks}`;
}

/** A model's Markdown with its HTML, links and images turned to text. Every link in a course is one that code made. */
export function inertMarkdown(markdown: string): string {
  let text = plainText(markdown).trim();
  // Parsing is most of the cost of rendering a course, and all that is to be undone holds one of these.
  if (!/[<[]/.test(text)) return closeFence(text);
  // Escaping a block of HTML can uncover Markdown that it hid, so this repeats until nothing changes.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = rewriteSpans(text, (source, node) => {
      if (node.type === "html") return source.replaceAll("<", "&lt;");
      if (node.type === "image") return escapeInline(node.alt ?? "");
      if (node.type === "definition") return `\\${source}`;
      if (node.type !== "link") return undefined;
      return text.slice(node.children[0]?.position?.start.offset ?? 0, node.children.at(-1)?.position?.end.offset ?? 0);
    });
    if (next === text) return closeFence(text);
    text = next;
  }
  return codeBlock(text);
}

/** For a title or a claim: one line, in which code spans still work. */
export function inertLine(markdown: string): string {
  return inertMarkdown(oneLine(markdown).replace(/^(#|>|```|~~~)/, "\\$1"));
}

/** A fence that is left open would swallow all that follows. */
function closeFence(markdown: string): string {
  if (!/```|~~~/.test(markdown)) return markdown;
  const probe = `${markdown}\n\nend`;
  const open = spansOf(probe).find(({ node, end }) => node.type === "code" && end === probe.length);
  const fence = open && /^(`{3,}|~{3,})/.exec(probe.slice(open.start).trimStart())?.[0];
  return fence ? `${markdown}\n${fence}` : markdown;
}

import { type Passage, sentenceBehind } from "@coursewright/contracts";
import { escapeInline } from "../markdown/inert.ts";

export function passageLabel({ source, headings }: Passage): string {
  const heading = headings.at(-1)?.replaceAll("`", "");
  return escapeInline(heading ? `${source} › ${heading}` : source);
}

const EDGE_WORDS = 4;

/** From a sentence's first words to its last, as a page shows them. A browser scrolls there, and marks it. */
function textFragment(sentence: string): string {
  const words = sentence
    .replace(/^\s*([-*>]|\d+\.) |!?\[([^\]]*)\]\([^)]*\)|[`*]|\\(?=\W)/g, "$2")
    .split(/\s+/)
    .filter(Boolean);
  if (words.includes("|")) return "";
  const edges = words.length > 2 * EDGE_WORDS ? [words.slice(0, EDGE_WORDS), words.slice(-EDGE_WORDS)] : [words];
  return edges.map((edge) => encodeURIComponent(edge.join(" ").toWellFormed()).replaceAll("-", "%2D")).join(",");
}

/** A passage of a web page links to that page. One from uploaded docs has no address, and links to its copy. */
export function passageHref(passage: Passage, sourcesPath: string, fact = ""): string {
  if (!/^https?:\/\//.test(passage.link)) return `${sourcesPath}#${passage.id}`;
  const marked = textFragment(sentenceBehind(fact, passage) ?? "");
  const page = passage.link.replace(/:~:text=.*/, "");
  return (
    marked && !page.includes("#page=") ? `${page}${page.includes("#") ? "" : "#"}:~:text=${marked}` : passage.link
  ).replace(/[\s()<>\\"]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

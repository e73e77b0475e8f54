import { type Element, isTag, isText, type ParentNode } from "domhandler";
import { classOf, contains, HEADING_TAG, textOf } from "./dom.ts";

const NEVER_TEXT = new Set(
  "head title script style template noscript svg canvas iframe object video audio select textarea input dialog nav".split(
    " ",
  ),
);
const NAVIGATION_ROLE = /^(navigation|banner|contentinfo|search|menu|menubar|toolbar|tooltip)$/;
const DECORATION_CLASS = classPattern(
  `headerlink header-anchor hash-link permalink viewcode-link sr-only visually-?hidden copy-?button copybtn skip-?link
  twoslash-popup-container ttc tooltip-?(text|content) nav(header|footer) breadcrumbs?`,
);
const GUTTER_CLASS = /line-?n(o|um)|gutter|(^|\s)lnt?(\s|$)|ln-num/i;
const PERMALINK_TEXT = /^[\s#¶§🔗\u200b]*$/u;
/** Names that themes give to navigation, but authors also to asides. Only those made mostly of links are dropped. */
const MAYBE_NAVIGATION = /nav|menu|sidebar|toc|contents|breadcrumb|pagina|pager|prev-?next|related|footer|header|edit/i;
const LIST_TAGS = new Set(["ul", "ol", "dl"]);
const BOX_TAGS = new Set(["div", "aside", "table", "header", "details"]);

interface Weight {
  letters: number;
  /** Letters inside links to other places in the same docs. */
  linked: number;
  links: number;
  hasCode: boolean;
}

/** Removes what a theme adds around the author's words. `inMain` says that the page marks `node` as its content. */
export function stripChrome(node: ParentNode, inMain: boolean, inCode = false): Weight {
  const total: Weight = { letters: 0, linked: 0, links: 0, hasCode: false };
  node.children = node.children.filter((child) => {
    if (!isTag(child)) {
      if (isText(child) && !inCode) total.letters += lettersIn(child.data);
      return isText(child);
    }
    if (isDecoration(child, inCode) || isFrame(child, inMain)) {
      // A permalink stays as an empty element, because it tells the anchor of its heading.
      child.children = [];
      return child.name === "a";
    }
    const { name, attribs } = child;
    const weight = stripChrome(child, inMain || name === "section", inCode || name === "pre");
    const isLocalLink = name === "a" && attribs.href !== undefined && !/^(https?:)?\/\//.test(attribs.href);
    total.letters += weight.letters;
    total.linked += isLocalLink ? weight.letters : weight.linked;
    total.links += isLocalLink ? 1 : weight.links;
    total.hasCode ||= weight.hasCode || name === "pre";
    return !isNavigation(child, weight);
  });
  return total;
}

/** Short scraps of punctuation between links count for nothing. */
function lettersIn(text: string): number {
  const { length } = text.trim();
  return length > 2 ? length : 0;
}

/** Controls, permalinks, text for screen readers, line numbers and hover text. */
function isDecoration(element: Element, inCode: boolean): boolean {
  const { name, attribs } = element;
  if (NEVER_TEXT.has(name) || (attribs.role && NAVIGATION_ROLE.test(attribs.role))) return true;
  if (name === "button") return attribs.role !== "tab" && !isWholeHeading(element);
  if (name === "a" && attribs.href?.startsWith("#") && PERMALINK_TEXT.test(textOf(element))) return true;
  // A hidden block may be a closed tab, so only hidden scraps are dropped.
  const hidden = attribs["aria-hidden"] === "true" || (attribs.style && /display: *none/.test(attribs.style));
  if (hidden && (inCode || name === "span") && name !== "code") return true;
  const classes = classOf(element);
  const mayBeGutter = (classes && GUTTER_CLASS.test(classes)) || (inCode && attribs.style?.includes("user-select"));
  if (mayBeGutter) return /^[\d\s]*$/.test(textOf(element));
  // VitePress and its like put the language's name in a badge just before the code.
  if (classes === "lang") return element.next !== null && isTag(element.next) && element.next.name === "pre";
  return classes !== "" && DECORATION_CLASS.test(classes) && !isWholeHeading(element);
}

/** Some themes wrap a heading's own words in its permalink, or in a button. */
function isWholeHeading(element: Element): boolean {
  const { parent } = element;
  if (parent === null || !isTag(parent) || !HEADING_TAG.test(parent.name)) return false;
  return textOf(parent).trim() === textOf(element).trim();
}

/** The header, footer and sidebar of the site. A header with a title and no menu is the page's own. */
function isFrame(element: Element, inMain: boolean): boolean {
  const { name, attribs } = element;
  const has = (tag: string): boolean => contains(element, (inner) => inner.name === tag);
  if (name === "header") return !inMain && (!has("h1") || has("ul"));
  const isFooter = name === "footer" || attribs.id === "footer" || attribs.class === "footer";
  const isSidebar = attribs.id === "sidebar" || attribs.role === "complementary";
  const byName = !inMain && (name === "div" || name === "aside") && (isFooter || isSidebar);
  return (name === "footer" || byName) && !has("h1") && !has("pre");
}

function isNavigation(element: Element, { letters, linked, links, hasCode }: Weight): boolean {
  const { name, attribs } = element;
  if (hasCode || linked < letters * 0.6 || linked === 0) return false;
  const isList = LIST_TAGS.has(name);
  if (isList && links >= 2 && linked >= letters * 0.9 && !finishesSentence(element)) return true;
  if (!isList && !BOX_TAGS.has(name)) return false;
  const named = name === "aside" || MAYBE_NAVIGATION.test(`${classOf(element)} ${attribs.id ?? ""}`);
  return named && !contains(element, (inner) => inner.name === "h1");
}

/** After "These functions accept a path:", a list of links is a fact. */
function finishesSentence({ prev }: Element): boolean {
  const before = prev && isText(prev) && prev.data.trim() === "" ? prev.prev : prev;
  return before !== null && textOf(before).trimEnd().endsWith(":");
}

function classPattern(names: string): RegExp {
  return new RegExp(`(?:^|\\s)(?:${names.split(/\s+/).join("|")})(?:\\s|$)`, "i");
}

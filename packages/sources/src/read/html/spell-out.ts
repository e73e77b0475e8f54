import { Element, isTag, isText, type ParentNode, Text } from "domhandler";
import { DomUtils } from "htmlparser2";
import { Refusal } from "../outline.ts";
import { BLOCK_TAGS, classOf, contains, findAll, rewrite, setChildren, squeeze, textOf } from "./dom.ts";
import { MAX_DEPTH } from "./parse-html.ts";
import { isLine } from "./write-code.ts";

/** Doxygen, CodeMirror, Monaco and hand-written pages. */
const CODE_CLASS = /(^|\s)(fragment|cm-content|view-lines|code|code-?block|highlight|sourceCode)(\s|$)/;
const KEEPS_LINES = /white-space: *pre *(;|$)|(?=.*white-space: *pre-wrap).*(monospace|courier|consolas|menlo)/i;
const ICONS: [RegExp, string][] = [
  [/\b(check|checkmark|tick|yes)\b/, "yes"],
  [/\b(times|xmark|cross|close|x|no)\b/, "no"],
];
const LABEL_CLASS = /sr-only|visually-?hidden/;
const TAB_PANEL_CLASS = /(^|\s)(tabbed-block|tab-pane)(\s|$)/;

/** Rewrites as plain elements what a page says by other means: styles, controls, icons, formulas and the order of tabs. */
export async function spellOut(document: ParentNode): Promise<void> {
  const formulas: Element[] = [];
  visit(document, formulas, 0);
  for (const math of formulas) rewrite(math, "span", `$${await texOf(math)}$`);
}

function visit(parent: ParentNode, formulas: Element[], depth: number): void {
  // Streamed blocks can be moved into one another, deeper than the parser allows.
  if (depth > MAX_DEPTH) throw new Refusal(`it is nested deeper than the limit of ${MAX_DEPTH} levels`);
  let isSentence: boolean | undefined;
  const inSentence = (): boolean => {
    isSentence ??= parent.children.some((node) => isText(node) && /\p{L}/u.test(node.data));
    return isSentence && isTag(parent) && parent.name !== "a";
  };
  for (const element of parent.children) {
    if (!isTag(element) || element.name === "pre") continue;
    const { name, attribs } = element;
    if (name === "math") formulas.push(element);
    else if (name === "script" && attribs.type?.startsWith("math/tex"))
      rewrite(element, "span", `$${textOf(element)}$`);
    else if (name === "textarea") rewrite(element, "pre", textOf(element));
    else if (
      name === "input" &&
      attribs.value &&
      ("readonly" in attribs || inSentence()) &&
      /^(text|url|)$/.test(attribs.type ?? "")
    )
      rewrite(element, "code", attribs.value);
    else if (name === "button" && attribs.role !== "tab" && inSentence() && !/copy/i.test(classOf(element)))
      rewrite(element, "b", squeeze(textOf(element)));
    else if (name === "svg" && attribs.role === "img" && inSentence()) rewrite(element, "span", labelOf(element) ?? "");
    else {
      visit(element, formulas, depth + 1);
      if (name === "td") spellOutIcon(element);
      else if (isCode(element)) element.name = "pre";
      else if (attribs.role === "tablist" || /(^|\s)(tabbed-labels|tabs)(\s|$)/.test(classOf(element)))
        labelPanels(element);
    }
  }
}

async function texOf(math: Element): Promise<string> {
  const [source] = findAll(math, ({ attribs }) => attribs.encoding === "application/x-tex");
  const written = source ? textOf(source) : math.attribs.alttext;
  if (written) return squeeze(written);
  const { MathMLToLaTeX } = await import("mathml-to-latex");
  try {
    return MathMLToLaTeX.convert(DomUtils.getOuterHTML(math, { xmlMode: true, encodeEntities: "utf8" }));
  } catch {
    return "\\text{a formula that could not be read}";
  }
}

/** Code that is laid out in lines with no `<pre>`. */
function isCode(element: Element): boolean {
  const { name, attribs, parent, children } = element;
  if (name === "xmp" || name === "listing") return true;
  const keepsLines = attribs.style !== undefined && KEEPS_LINES.test(attribs.style.slice(0, 500));
  const mayBe =
    name === "code"
      ? parent?.children.every((node) => node === element || (isText(node) && node.data.trim() === ""))
      : name === "div" && (keepsLines || CODE_CLASS.test(classOf(element)));
  if (!mayBe || contains(element, (inner) => inner.name !== "div" && BLOCK_TAGS.has(inner.name))) return false;
  if (children.some((node) => isTag(node) && (isLine(node) || node.name === "br"))) return true;
  return (keepsLines || name === "div") && children.some((node) => isText(node) && /\S\n/.test(node.data));
}

function labelOf(icon: Element): string | undefined {
  const { name, attribs } = icon;
  const [title] = name === "svg" ? findAll(icon, (inner) => inner.name === "title") : [];
  return attribs["aria-label"] || (title && textOf(title)) || attribs.alt || attribs.title || undefined;
}

/** A cell that shows only an icon says what the icon's label says, or else what its name does. */
function spellOutIcon(cell: Element): void {
  const isUnseen = (node: Element): boolean => node.name === "svg" || LABEL_CLASS.test(classOf(node));
  const hasWords = ({ children }: Element): boolean =>
    children.some((node) =>
      isText(node) ? node.data.trim() !== "" : isTag(node) && !isUnseen(node) && hasWords(node),
    );
  if (hasWords(cell)) return;
  const icons = DomUtils.findAll(() => true, cell.children);
  const names = icons
    .map(({ attribs }) => `${attribs.class} ${attribs["data-icon"]} ${attribs.src?.split("/").at(-1)}`)
    .join(" ");
  const box = icons.find(({ attribs }) => attribs.type === "checkbox");
  const label =
    icons
      .map(labelOf)
      .filter(Boolean)
      .filter((each, index, all) => all.indexOf(each) === index)
      .join(" ") ||
    squeeze(textOf(cell)) ||
    (box ? ("checked" in box.attribs ? "yes" : "no") : ICONS.find(([pattern]) => pattern.test(names))?.[1]);
  if (label) setChildren(cell, [new Text(label)]);
}

/** A row of tabs comes before all their panels, so each panel is given its tab's name. */
function labelPanels(row: Element): void {
  const tabs = findAll(row, ({ name, attribs }) => attribs.role === "tab" || name === "label");
  const isPanel = (node: Element): boolean =>
    node.attribs.role === "tabpanel" ||
    TAB_PANEL_CLASS.test(classOf(node)) ||
    (node.parent !== null && isTag(node.parent) && classOf(node.parent) === "blocks");
  const panels: Element[] = [];
  // The row may have a wrapper of its own.
  const first = DomUtils.nextElementSibling(row) ?? (row.parent && DomUtils.nextElementSibling(row.parent));
  for (let next = first; next && panels.length < tabs.length; next = DomUtils.nextElementSibling(next)) {
    const found = isPanel(next) ? [next] : findAll(next, isPanel);
    if (found.length === 0) break;
    panels.push(...found.slice(0, tabs.length + 1));
  }
  if (panels.length !== tabs.length) return;
  for (const [index, tab] of tabs.entries()) {
    const [panel, name] = [panels[index], squeeze(textOf(tab))];
    const label = new Element("p", {});
    rewrite(label, "p", `**${name}:**`);
    if (panel && name && panel.name !== "pre") setChildren(panel, [label, ...panel.children]);
  }
}

import { treeOf } from "@coursewright/course/tree";
import type { ListItem, Nodes, Table, Text } from "mdast";
import { type ComponentChildren, h, type VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { CodeBlock } from "../code/code-block.tsx";
import { WebLink } from "./web-link.tsx";

export interface Citations {
  count: number;
  /** Numbers start at 1. */
  onOpen(number: number): void;
}

/** Comments and the tags that docs use. Others, such as the `<string>` of a type, are part of the text. */
const LAYOUT =
  /<!--[\s\S]*?-->|<\/?(?:a|abbr|b|blockquote|br|center|code|d[dlt]|details|div|em|fig\w+|h[1-6r]|i|img|kbd|li|[ou]l|p|picture|pre|section|small|source|span|strong|su[bp]|summary|t(?:able|body|head|[dhr]))(?:\s[^<>]*)?\/?>/g;

interface Props {
  text: string;
  citations?: Citations;
  /** For a place that holds only phrases, such as a label. */
  inline?: boolean;
  /** For a passage of the docs, whose HTML was meant as layout and not to be read. */
  quoted?: boolean;
  /** The start and the end of a stretch of the text to draw the eye to. */
  marked?: [number, number] | undefined;
}

/**
 * Builds elements from the syntax tree, and never parses a string as HTML. So HTML in the text shows as text, an image
 * as its description, and only a web address becomes a link.
 */
export function Markdown({ text, citations, inline = false, quoted = false, marked }: Props): VNode {
  const latest = useRef(citations);
  latest.current = citations;
  const content = useMemo(() => {
    return elementsOf(
      treeOf(text),
      { inline, quoted, marked },
      {
        count: citations?.count ?? 0,
        onOpen: (number) => latest.current?.onOpen(number),
      },
    );
  }, [text, inline, citations?.count]);
  return inline ? <span class="phrases">{content}</span> : <div class="prose">{content}</div>;
}

function elementsOf(
  tree: Nodes,
  { inline, quoted, marked: [from, to] = [0, 0] }: Omit<Props, "text">,
  { count, onOpen }: Citations,
): ComponentChildren {
  const inside = (node: { children: Nodes[] }): ComponentChildren => node.children.map(show);

  function citation(text: string): VNode | undefined {
    const number = Number(/^\[(\d+)\]$/.exec(text)?.[1]);
    if (!(number >= 1 && number <= count)) return undefined;
    return (
      <button type="button" class="citation" aria-label={`Source ${number}`} onClick={() => onOpen(number)}>
        {number}
      </button>
    );
  }

  function table({ children: [head, ...rows] }: Table): VNode {
    return (
      <table>
        <thead>
          <tr>{head?.children.map((cell) => h("th", null, inside(cell)))}</tr>
        </thead>
        <tbody>{rows.map((row) => h("tr", null, inside(row)))}</tbody>
      </table>
    );
  }

  function checklistItem({ children: [first, ...others] }: ListItem): VNode | undefined {
    const [start, ...rest] = first?.type === "paragraph" && others.length === 0 ? first.children : [];
    if (start?.type !== "text" || !start.value.startsWith("[ ] ")) return undefined;
    return (
      <li class="checklist">
        <label class="option">
          <input type="checkbox" />
          <span>{inside({ children: [{ ...start, value: start.value.slice("[ ] ".length) }, ...rest] })}</span>
        </label>
      </li>
    );
  }

  function withMark({ value, position }: Text): ComponentChildren {
    const [start, end] = [from, to].map((offset) => Math.max(0, offset - (position?.start.offset ?? 0)));
    const inside = value.slice(start, end);
    return inside && [value.slice(0, start), h("mark", null, inside), value.slice(end)];
  }

  function show(node: Nodes): ComponentChildren {
    switch (node.type) {
      case "text":
        return withMark(node) || node.value.split(/(\[\d+\])/).map((piece) => citation(piece) ?? piece);
      case "html":
        return quoted ? node.value.replace(LAYOUT, "") : node.value;
      case "inlineCode":
        return <code>{node.value}</code>;
      case "code":
        return inline ? (
          <code class="block">{node.value}</code>
        ) : (
          <CodeBlock code={node.value} language={node.lang ?? ""} />
        );
      case "heading":
        return h(inline ? "strong" : `h${Math.max(2, node.depth)}`, null, inside(node));
      case "paragraph":
        return h(inline ? "span" : "p", null, inside(node));
      case "list":
        return node.ordered ? <ol start={node.start ?? 1}>{inside(node)}</ol> : <ul>{inside(node)}</ul>;
      case "listItem":
        return checklistItem(node) ?? <li>{inside(node)}</li>;
      case "blockquote":
      case "strong":
        return h(node.type, null, inside(node));
      case "emphasis":
        return <em>{inside(node)}</em>;
      case "link": {
        const [first] = node.children;
        const cited = node.children.length === 1 && first?.type === "text" ? citation(first.value) : undefined;
        return cited ?? <WebLink url={node.url}>{inside(node)}</WebLink>;
      }
      case "image":
      case "imageReference":
        return node.alt;
      case "table":
        return table(node);
      case "tableCell":
        return <td>{inside(node)}</td>;
      case "break":
        return <br />;
      case "thematicBreak":
        return <hr />;
      default:
        return "children" in node ? inside(node) : null;
    }
  }
  return show(tree);
}

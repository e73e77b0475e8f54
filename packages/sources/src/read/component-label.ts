const LABEL = /\b(?:label|title|heading|filename)=(["'])(.{1,200}?)\1/;
const CALLOUT = /^(Note|Tip|Info|Warning|Caution|Danger|Important|Deprecated)$/;
/** Components that hold an API's facts in their attributes. */
const PARAMETER = /Param|Field|Prop|Attribute|Argument|Option|Table/;
const ATTRIBUTE = /([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|\{(.*?)\}(?=\s+[\w-]+(?:=|\s|$)|\s*$)))?/g;
const LOOKS_ONLY = /^(class|className|style|icon|id|key)$/;
const NAMING = ["name", "query", "path", "body", "header"];
const STRING = /(["'`])(.*?)\1/g;

/** Says, as Markdown, what the attributes of a page's components show to a reader. It is given their opening tags in order. */
export function componentLabeller(): (name: string, attributes: string) => string {
  /** What the enclosing set of tabs calls them: by their values, or else in order. */
  let byValue = new Map<string, string>();
  let inOrder: string[] = [];
  return (name, attributes) => {
    const given = attributesIn(attributes);
    if (/Tabs$/.test(name)) {
      const entries = (given.get("values") ?? given.get("items") ?? "").match(/\{[^{}]*\}/g) ?? [];
      byValue = new Map(entries.map((entry) => [propertyIn(entry, "value"), propertyIn(entry, "label")]));
      const items = [...(given.get("items") ?? "").matchAll(STRING)].map(([, , item = ""]) => item);
      inOrder = entries.length > 0 ? entries.map((entry) => propertyIn(entry, "label")) : items;
    }
    if (PARAMETER.test(name) && given.size > 0) return parameterOf(given);
    let label = LABEL.exec(attributes)?.[2] ?? (CALLOUT.test(name) ? name : undefined);
    if (/Tab(Item|Panel)?$/.test(name)) {
      const [value, next] = [given.get("value") ?? given.get("name"), inOrder.shift()];
      label ??= value === undefined ? next : byValue.get(value) || value;
    }
    return label ? `**${label}:**` : "";
  };
}

function attributesIn(text: string): Map<string, string> {
  const found = [...text.replace(/\/$/, "").slice(0, 20_000).matchAll(ATTRIBUTE)];
  const pairs = found.map(
    ([, name = "", ...values]) => [name, values.find((value) => value !== undefined) ?? ""] as const,
  );
  return new Map(pairs.filter(([name]) => !LOOKS_ONLY.test(name)));
}

function propertyIn(object: string, name: string): string {
  return new RegExp(`\\b${name}["']?\\s*:\\s*(["'\`])(.*?)\\1`).exec(object)?.[2] ?? "";
}

function parameterOf(given: Map<string, string>): string {
  const naming = NAMING.find((key) => given.get(key));
  const facts = [...given].flatMap(([key, value]) => {
    if (key === naming) return key === "name" ? [] : key;
    return value === "" ? key : `${key}: ${value}`;
  });
  const name = naming ? `\`${given.get(naming)}\` ` : "";
  return `**${`${name}${facts.length > 0 ? `(${facts.join(", ")})` : ""}`.trim()}:**`;
}

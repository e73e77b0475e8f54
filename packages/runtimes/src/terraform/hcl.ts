export interface Block {
  type: string;
  labels: string[];
  /** Without comments. */
  body: string;
}

const TOKEN =
  /"(?:\\.|\$\{(?:[^{}\n]|\{[^{}\n]*\})*\}|[^"\\\n])*"|<<-?(\w+)\r?\n[\s\S]*?^[ \t]*\1\b|(?:#|\/\/).*|\/\*[\s\S]*?\*\//gm;
const HEADER = /([\w-]+)((?:[ \t]+(?:"[^"\n]*"|[\w-]+))*)[ \t]*=?[ \t]*$/;

export function withoutComments(text: string): string {
  return text.replace(TOKEN, (token) => (/^["<]/.test(token) ? token : " "));
}

/** The outermost blocks, and attributes whose value is an object. It reads broken text as far as it can. */
export function blocksOf(source: string, type?: string): Block[] {
  const text = withoutComments(source);
  const masked = text.replace(TOKEN, (token) => "_".repeat(token.length));
  const blocks: Block[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: brace, index } of masked.matchAll(/[{}]/g)) {
    if (brace === "{") {
      if (depth++ === 0) start = index;
    } else if (depth > 0 && --depth === 0) {
      const [, name = "", labels = ""] = HEADER.exec(text.slice(Math.max(0, start - 300), start)) ?? [];
      blocks.push({ type: name, labels: labels.match(/[^\s"]+/g) ?? [], body: text.slice(start + 1, index) });
    }
  }
  return blocks.filter((block) => type === undefined || block.type === type);
}

export function stringAttribute(body: string, name: string): string | undefined {
  return new RegExp(`(?:^|[\\s,])${name}\\s*[=:]\\s*"([^"\\n]*)"`).exec(body)?.[1];
}

import { type Language, treeSitter } from "../syntax/language.ts";
import { type Mutant, replacing, type Site } from "../syntax/mutant.ts";
import { tokensOf } from "../syntax/tokens.ts";
import { shellMutants } from "./shell-mutants.ts";

const YAML_TOKEN = /(?<comment>(?<!\S)#.*)|(?<pair>[\w./-]+:[ \t]+[^\s#|>&](?:[^\n#]*[^\s#])?)|(?<word>\S+)/g;

/** Each value changed: a number by one, a switch turned, and a name to another. */
function otherValues(site: Site): Mutant[] {
  return site.nodes.flatMap((pair) => {
    const [, key, value = ""] = (pair.type === "pair" && /^(\S+):\s+([\w.:/-]+)$/.exec(pair.text)) || [];
    if (!key) return [];
    const other = /^\d+$/.test(value) ? Number(value) + 1 : ({ true: "false", false: "true" }[value] ?? `${value}x`);
    return [
      replacing(site, pair, `${key}: ${other}`, { kind: "other-value", rank: typeof other === "number" ? 2 : 3 }),
    ];
  });
}

export const COMMAND_LANGUAGES: Language[] = [
  { files: /\.sh$/, grammar: treeSitter("bash"), comment: "#", isSpaceSensitive: true, mutants: [shellMutants] },
  {
    files: /\.ya?ml$/,
    grammar: (text) => tokensOf(text, YAML_TOKEN),
    comment: "#",
    isData: true,
    isSpaceSensitive: true,
    mutants: [otherValues],
  },
];

import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { python } from "@codemirror/lang-python";
import { sql } from "@codemirror/lang-sql";
import { LanguageSupport, StreamLanguage, type StreamParser } from "@codemirror/language";
import { java } from "@codemirror/legacy-modes/mode/clike";
import { go } from "@codemirror/legacy-modes/mode/go";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { yaml } from "@codemirror/legacy-modes/mode/yaml";

const hcl = simpleMode({
  start: [
    { regex: /(?:#|\/\/).*/, token: "comment" },
    { regex: /"(?:[^\\"]|\\.)*"?/, token: "string" },
    { regex: /[\w-]+(?=\s*=[^=>])/, token: "property" },
    {
      regex: /(?:resource|data|variable|output|locals|module|provider|terraform|run|for|in|if)(?![\w-])/,
      token: "keyword",
    },
    { regex: /(?:true|false|null|\d+(?:\.\d+)?)(?![\w-])/, token: "number" },
    { regex: /[\w-]+/, token: null },
  ],
});

const streamed = (parser: StreamParser<unknown>): LanguageSupport => new LanguageSupport(StreamLanguage.define(parser));

const LANGUAGES: [RegExp, LanguageSupport][] = [
  [/^([cm]?ts|typescript)$/, javascript({ typescript: true })],
  [/^tsx$/, javascript({ typescript: true, jsx: true })],
  [/^([cm]?js|jsx|javascript)$/, javascript({ jsx: true })],
  [/^jsonc?$/, json()],
  [/^(py|python)$/, python()],
  [/^(sql|sqlite|postgresql)$/, sql()],
  [/^(sh|bash|shell|zsh)$/, streamed(shell)],
  [/^go$/, streamed(go)],
  [/^(rs|rust)$/, streamed(rust)],
  [/^java$/, streamed(java)],
  [/^ya?ml$/, streamed(yaml)],
  [/^(tf|tfvars|hcl|terraform)$/, streamed(hcl)],
];

/** By a code fence's language or a file's name. */
export function languageOf(name: string): LanguageSupport | undefined {
  const ending = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  return LANGUAGES.find(([names]) => names.test(ending))?.[1];
}

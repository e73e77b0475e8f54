import type { Mutant, Site } from "./mutant.ts";
import type { Syntax } from "./syntax.ts";

export type Maker = (site: Site) => Mutant[] | Promise<Mutant[]>;

/** A kind of file that gaps can stand in. */
export interface Language {
  files: RegExp;
  /** A tree-sitter grammar, by the path of its WebAssembly, or a function that splits the text into tokens. */
  grammar: string | ((text: string) => Syntax);
  /** What starts a comment that runs to the end of the line. */
  comment: string;
  /** Its files are made of named functions and classes, by which an audit tells their gaps apart. */
  hasDefinitions?: boolean;
  /** Its files hold settings, and so maybe a secret. */
  isData?: boolean;
  /** A space may change its meaning, even beside a bracket. */
  isSpaceSensitive?: boolean;
  /** Its mechanical wrong answers, for one gap. */
  mutants: Maker[];
  /** Those that change all of its gaps at once. */
  wholeMutants?(sites: Site[]): Mutant[];
}

export function treeSitter(name: string): string {
  return `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
}

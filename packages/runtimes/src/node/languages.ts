import { constantProps } from "../react/constant-props.ts";
import { C_LOGIC, conditions, type Logic } from "../syntax/conditions.ts";
import { constants } from "../syntax/constants.ts";
import { type Language, type Maker, treeSitter } from "../syntax/language.ts";
import { slips } from "../syntax/slips.ts";
import { anyTypes } from "../typescript/any-types.ts";

/** Unlike a plain `false`, these keep what the compiler learns from the condition, for the code in the branch. */
const LOGIC: Logic = {
  ...C_LOGIC,
  never: (condition) => `(${condition}) && Boolean(0)`,
  always: (condition) => `(${condition}) || Boolean(1)`,
};

function language(files: RegExp, grammar: string, ofTypes: Maker[]): Language {
  const mutants: Maker[] = [constantProps, constants, ...ofTypes, (site) => conditions(site, LOGIC), slips];
  return { files, grammar: treeSitter(grammar), comment: "//", hasDefinitions: true, mutants };
}

export const NODE_LANGUAGES: Language[] = [
  language(/\.[cm]?ts$/, "typescript", [anyTypes]),
  language(/\.tsx$/, "tsx", [anyTypes]),
  language(/\.([cm]?js|jsx)$/, "javascript", []),
];

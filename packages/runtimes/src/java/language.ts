import { C_LOGIC, conditions } from "../syntax/conditions.ts";
import { type Language, treeSitter } from "../syntax/language.ts";
import { slips } from "../syntax/slips.ts";
import { field, parts, type Syntax } from "../syntax/syntax.ts";
import { kindOfLiteral, typedConstants } from "../syntax/typed-constants.ts";

const MADE_OF_LITERALS = /^(List|Set|Map|Optional)\.(of|empty)\((?:[\s\d.,L-]|"[^"]*")*\)$/;

/** JUnit takes the expected value first, and AssertJ in `isEqualTo`. */
function expectedAt(node: Syntax): string[] {
  if (node.type !== "method_invocation" || !/^(assertEquals|isEqualTo)$/.test(field(node, "name")?.text ?? ""))
    return [];
  return parts(field(node, "arguments"))
    .slice(0, 2)
    .map(({ text }) => text)
    .filter((code) => kindOfLiteral(code) || MADE_OF_LITERALS.test(code));
}

function asResult(code: string, type: string): string | undefined {
  const primitive = type.toLowerCase().replace("integer", "int");
  if (/^(int|long|double|float|short|byte)$/.test(primitive)) {
    return kindOfLiteral(code) === "number" ? `(${primitive}) ${code}` : undefined;
  }
  const kind = { boolean: "bool", string: "string" }[primitive];
  if (kind) return kindOfLiteral(code) === kind ? code : undefined;
  return MADE_OF_LITERALS.exec(code)?.[1] === type.replace(/<.*/, "") ? `java.util.${code}` : undefined;
}

export const language: Language = {
  files: /\.java$/,
  grammar: treeSitter("java"),
  comment: "//",
  hasDefinitions: true,
  mutants: [
    typedConstants({
      typeOf: (fn) => (field(fn, "type")?.type === "void_type" ? undefined : field(fn, "type")?.text),
      expectedAt,
      asResult,
      early: (result) => `if (true) return ${result};`,
    }),
    (site) => conditions(site, C_LOGIC),
    slips,
  ],
};

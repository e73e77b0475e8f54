import { enclosingFunction, isFunction, nameOf } from "../syntax/functions.ts";
import { excerpt, type Mutant, replacing, type Site, testsMention } from "../syntax/mutant.ts";
import { isWithin, type Span } from "../syntax/span.ts";
import { ancestors, descendants, field, parts, type Syntax } from "../syntax/syntax.ts";

const DECLARATION = /^(type_alias|interface)_declaration$/;
const ONLY_TYPES =
  /^(comment|type_(annotation|parameters|arguments|predicate_annotation|alias_declaration)|interface_declaration)$/;
const SAYS_TYPES = /\b(typ(e|es|ed|ing)|generic|annotat\w+)\b/i;

function isExported(node: Syntax): boolean {
  return !enclosingFunction(node) && ancestors(node).some(({ type }) => type === "export_statement");
}

/** The code that is left to run once types are erased. */
function erased(root: Syntax | undefined): string {
  const leaves = root ? descendants(root, ({ type }) => !ONLY_TYPES.test(type)) : [];
  return leaves
    .filter(({ type, children }) => children.length === 0 && !/^(comment|export|[;,?])$/.test(type))
    .map(({ text }) => text)
    .join(" ");
}

function annotations(node: Syntax, site: Site): Syntax[] {
  return descendants(node, ({ type }) => type !== "type_annotation").filter(
    (each) => each.type === "type_annotation" && isWithin(each, site.gap) && !/^:\s*(any|void)$/.test(each.text),
  );
}

function allAny(site: Site, spans: Span[], change: string, gross: boolean): Mutant[] {
  const [first] = spans;
  if (!first) return [];
  const edits = spans.map(({ start, end }) => ({ path: site.gap.path, start, end, text: ": any" }));
  return [{ ...replacing(site, first, "", { kind: "any", rank: gross ? 0 : 6, gross, change }), edits }];
}

function declaredAsAny(declaration: Syntax, site: Site, aboutTypes: boolean): Mutant[] {
  const name = field(declaration, "name")?.text ?? "";
  const change = `\`any\` in place of the type ${excerpt(name)}`;
  // An interface that adds to another module's cannot become an alias.
  if (ancestors(declaration).some(({ type }) => type === "ambient_declaration")) {
    return allAny(
      site,
      annotations(declaration, site),
      `\`any\` for each member of ${excerpt(name)}`,
      site.gap.required,
    );
  }
  if (field(declaration, "value")?.text === "any") return [];
  const gross = site.gap.required ? aboutTypes || isExported(declaration) : testsMention(site, name);
  const alias = `type ${name}${field(declaration, "type_parameters")?.text ?? ""} = any;`;
  return [replacing(site, declaration, alias, { kind: "any", rank: gross ? 0 : 6, gross, change })];
}

/** `any` in place of the types that the learner writes. Types that no test could see are let be. */
export async function anyTypes(site: Site): Promise<Mutant[]> {
  const { gap, root, nodes } = site;
  const stubbed = await site.stubbed();
  const aboutTypes = gap.required && erased(stubbed) === erased(root);
  const declarations = nodes.filter(({ type }) => DECLARATION.test(type));
  const declared = declarations.flatMap((declaration) => declaredAsAny(declaration, site, aboutTypes));
  if (aboutTypes) {
    const loose = annotations(root, site).filter((each) => !declarations.some((outer) => isWithin(each, outer)));
    return [...declared, ...allAny(site, loose, "`any` in place of every type that the gap asks for", true)];
  }
  if (!gap.required || !SAYS_TYPES.test(gap.instruction)) return declared;
  const signatures = nodes
    .filter((node) => isFunction(node) && isExported(node))
    .flatMap((fn) => {
      const written = parts(fn).flatMap((part) => (part.field === "body" ? [] : annotations(part, site)));
      const isGiven = written.every(({ text }) => gap.text.includes(text));
      return isGiven
        ? []
        : allAny(site, written, `\`any\` for each type in the signature of ${excerpt(nameOf(fn))}`, true);
    });
  return [...declared, ...signatures];
}

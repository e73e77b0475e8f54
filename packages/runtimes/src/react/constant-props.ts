import { isAskedFor, isFunction, isLiteral, nameOf } from "../syntax/functions.ts";
import { excerpt, type Mutant, replacing, type Site } from "../syntax/mutant.ts";
import { isWithin, overlaps } from "../syntax/span.ts";
import { descendants, field, parts, type Syntax } from "../syntax/syntax.ts";

/** The props with which the tests first render a component, as code. Undefined unless all are plain values. */
function firstProps(name: string, { tests }: Site): Map<string, string> | undefined {
  const element = tests
    .flatMap((test) => descendants(test))
    .find((node) => /^jsx_(self_closing|opening)_element$/.test(node.type) && field(node, "name")?.text === name);
  const props = new Map<string, string>();
  for (const attribute of parts(element).filter(({ type }) => type === "jsx_attribute")) {
    const [key, given] = parts(attribute);
    const value = given?.type === "jsx_expression" ? parts(given)[0] : given;
    if (!key || (value && !isLiteral(value))) return undefined;
    props.set(key.text, value?.text ?? "true");
  }
  return props;
}

function ignoringProps(component: Syntax, site: Site): Mutant[] {
  const name = nameOf(component);
  const props = /^[A-Z]/.test(name) ? firstProps(name, site) : undefined;
  const body = field(component, "body");
  if (!props || !body) return [];
  const edits = descendants(body).flatMap((node) => {
    const isProp = node.type === "identifier" || /^props\.\w+$/.test(node.text);
    const value = isProp && isWithin(node, site.gap) && props.get(node.text.replace("props.", ""));
    return value ? [{ path: site.gap.path, start: node.start, end: node.end, text: `(${value})` }] : [];
  });
  // With state, one set of props can still lead to many results.
  const gross = isAskedFor(component, site) && !/\buse[A-Z]/.test(body.text);
  const change = `${excerpt(name)} ignores its props, and uses those that the tests give first`;
  const traits = { kind: "constant", rank: 0, gross, change, family: `${site.gap.path}:${component.start}` };
  return edits.length > 0 ? [{ ...replacing(site, body, "", traits), edits }] : [];
}

/** A component's result is markup, which no test spells out. So its inputs are made constant instead. */
export function constantProps(site: Site): Mutant[] {
  return descendants(site.root)
    .filter((node) => isFunction(node) && overlaps(node, site.gap))
    .flatMap((component) => ignoringProps(component, site));
}

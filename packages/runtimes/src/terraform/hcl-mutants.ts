import { excerpt, type Mutant, mentions, replacing, type Site } from "../syntax/mutant.ts";
import { type Edit, isWithin } from "../syntax/span.ts";
import { descendants, parts, type Syntax } from "../syntax/syntax.ts";
import { type Attribute, addressOf, attributesAmong, expectedAt, headOf } from "./hcl-tree.ts";

const OTHER_ATTRIBUTE = new Map(Object.entries({ ".id": ".arn", ".arn": ".id" }));
const USES_INPUT = /\b(var|local)\.\w/;
const NOT_BEHAVIOUR = /^(description|error_message|source|version|required_version|type)$/;

function isResource(node: Syntax): boolean {
  return node.type === "block" && headOf(node)[0] === "resource";
}

function swappedAttributes(attribute: Attribute, site: Site): Mutant[] {
  const { node, value, head } = attribute;
  return descendants(value).flatMap((step) => {
    const other = step.type === "get_attr" && OTHER_ATTRIBUTE.get(step.text);
    if (!other || /\b(var|local|each)(\.\w+)?$/.test(site.source.slice(value.start, step.start))) return [];
    const gross =
      head[0] === "output" ||
      /\b(id|arn)s?\b/i.test(site.gap.instruction) ||
      site.tests.some(({ text }) => text.includes(addressOf(attribute)));
    const change = `${excerpt(other)} in place of ${excerpt(step.text)} in ${excerpt(node.text)}`;
    return [replacing(site, step, other, { kind: "swapped-attribute", rank: gross ? 0.5 : 3, gross, change })];
  });
}

/** All that depends on an input, fixed at once to what the tests expect. If that passes, they try only one input. */
function constantAttributes(attributes: Attribute[], site: Site): Mutant[] {
  const singles = attributes.flatMap((attribute) => {
    const expected = USES_INPUT.test(attribute.value.text) && expectedAt(addressOf(attribute), site.tests);
    return expected
      ? [replacing(site, attribute.value, expected, { kind: "constant", rank: 4, family: site.gap.name })]
      : [];
  });
  const [first] = singles;
  if (!first) return [];
  const change = singles.map((single) => single.change).join("; ");
  return [{ ...first, change, gross: true, rank: 1, edits: singles.flatMap(({ edits }) => edits) }, ...singles];
}

function otherChanges(attribute: Attribute, site: Site): Mutant[] {
  const { node, name, value, head } = attribute;
  if (head[0] === "validation" && name === "condition") {
    const change = `the validation ${excerpt(value.text)} accepts everything`;
    const traits = { kind: "dropped-guard", rank: 1.5, gross: site.gap.required, change };
    return [replacing(site, value, `can(${value.text}) || true`, traits)];
  }
  const flipped = descendants(value).flatMap((each) => {
    const [condition] = each.type === "conditional" ? parts(each) : [];
    const traits = { kind: "flipped-condition", rank: 1.5, gross: site.gap.required };
    return condition ? [replacing(site, condition, `!(${condition.text})`, traits)] : [];
  });
  if (NOT_BEHAVIOUR.test(name) || head[0] === "locals" || name === "value") return flipped;
  const rank = mentions(site.gap.instruction, name) ? 2.5 : 4;
  return [...flipped, replacing(site, node, "", { kind: "dropped-field", rank })];
}

export function hclMutants(site: Site): Mutant[] {
  const attributes = attributesAmong(site.nodes);
  const unused = site.nodes
    .filter(isResource)
    .filter((block) => !site.source.includes(headOf(block).slice(1).join(".")))
    .filter((block) => !site.tests.some(({ text }) => text.includes(headOf(block).slice(1).join("."))))
    .map((block) =>
      replacing(site, block, "", {
        kind: "no-resources",
        rank: 0.5,
        gross: site.gap.required,
        change: `the resource ${excerpt(headOf(block).slice(1).join("."))} is left out`,
      }),
    );
  return [
    ...unused,
    ...constantAttributes(attributes, site),
    ...attributes.flatMap((attribute) => [...swappedAttributes(attribute, site), ...otherChanges(attribute, site)]),
  ];
}

/** No gap declares a resource, and what referred to one holds the value that the tests expect. */
export function noResources(sites: Site[]): Mutant[] {
  const removed = sites.flatMap((site) => site.nodes.filter(isResource).map((block) => ({ block, site })));
  const names = removed.map(({ block }) => headOf(block).slice(1).join("."));
  if (names.length === 0) return [];
  const faked = sites.flatMap((site) =>
    attributesAmong(site.nodes)
      .filter(({ node }) => !removed.some((each) => each.site === site && isWithin(node, each.block)))
      .filter(({ value }) => names.some((name) => value.text.includes(name)))
      .map((attribute): Edit => {
        const { start, end } = attribute.value;
        return { path: site.gap.path, start, end, text: expectedAt(addressOf(attribute), site.tests) ?? '"x"' };
      }),
  );
  const edits = removed.map(({ block: { start, end }, site }) => ({ path: site.gap.path, start, end, text: "" }));
  const change = `no resources at all${faked.length > 0 ? ", and constants where they were referred to" : ""}`;
  return [{ gap: null, kind: "no-resources", change, gross: true, rank: 0, edits: [...edits, ...faked] }];
}

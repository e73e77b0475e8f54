import { z } from "zod";
import type { PortableSchema } from "./engines/engine.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;
type Definitions = Record<string, JsonSchema>;

/**
 * Translates a reply's schema to the part of JSON Schema that every provider takes. Bounds move into descriptions, so
 * the reply must still be parsed by the original. Throws on what cannot be sent.
 */
export function portableSchema(schema: z.ZodType): PortableSchema {
  const source = z.toJSONSchema(schema, { io: "input", cycles: "throw", reused: "inline" });
  const portable = translate(source, "reply", source.$defs ?? {});
  if (portable.type !== "object") throw unsendable("reply", "it is not an object, and a tool's input has to be one");
  return portable;
}

function translate(node: JsonSchema | boolean | undefined, path: string, definitions: Definitions): PortableSchema {
  if (typeof node !== "object") throw unsendable(path, "it has no type");
  if (node.$ref !== undefined) {
    const { $ref, ...overrides } = node;
    return translate({ ...definitions[$ref.replace("#/$defs/", "")], ...overrides }, path, definitions);
  }
  const description = [node.description, ...bounds(node)].flatMap((text) => (text ? [asSentence(text)] : [])).join(" ");
  const shape = shapeOf(node, path, definitions);
  return description === "" ? shape : { ...shape, description };
}

function shapeOf(node: JsonSchema, path: string, definitions: Definitions): PortableSchema {
  const choices = node.anyOf ?? node.oneOf;
  if (choices) return { anyOf: choices.map((choice) => translate(choice, path, definitions)) };
  const values = node.const === undefined ? node.enum : [node.const];
  if (values) return enumShape(values, path);
  if (Array.isArray(node.type))
    return { anyOf: node.type.map((type) => shapeOf({ ...node, type }, path, definitions)) };
  if (node.type === undefined) throw unsendable(path, "it has no single type");
  if (node.type === "object") return objectShape(node, path, definitions);
  if (node.type !== "array") return { type: node.type };
  if (node.prefixItems || Array.isArray(node.items)) throw unsendable(path, "it is a tuple; use an object");
  const array: PortableSchema = { type: "array", items: translate(node.items, `${path}[]`, definitions) };
  // A decoder that is not told closes an array as soon as the model lets it, and that reply is paid for and refused.
  return node.minItems ? { ...array, minItems: node.minItems } : array;
}

function objectShape(node: JsonSchema, path: string, definitions: Definitions): PortableSchema {
  if (node.additionalProperties || node.propertyNames || node.patternProperties) {
    throw unsendable(path, "its keys are open; use an array of objects");
  }
  const properties = Object.entries(node.properties ?? {}).map(([name, property]): [string, PortableSchema] => {
    const hasDefault = typeof property === "object" && property.default !== undefined;
    if (!node.required?.includes(name) && !hasDefault) {
      throw unsendable(`${path}.${name}`, "it is optional; make it nullable");
    }
    return [name, translate(property, `${path}.${name}`, definitions)];
  });
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required: properties.map(([name]) => name),
    additionalProperties: false,
  };
}

function enumShape(values: unknown[], path: string): PortableSchema {
  const strings = values.filter((value) => typeof value === "string");
  const numbers = values.filter((value) => typeof value === "number");
  const booleans = values.filter((value) => typeof value === "boolean");
  const shapes: PortableSchema[] = [];
  if (strings.length > 0) shapes.push({ type: "string", enum: strings });
  if (numbers.length > 0) shapes.push({ type: numbers.every(Number.isInteger) ? "integer" : "number", enum: numbers });
  if (booleans.length > 0) shapes.push({ type: "boolean" });
  if (values.includes(null)) shapes.push({ type: "null" });
  const [first] = shapes;
  if (!first) throw unsendable(path, "it allows no value");
  return shapes.length === 1 ? first : { anyOf: shapes };
}

function bounds(node: JsonSchema): (string | undefined)[] {
  const patterns = [node, ...(node.allOf ?? [])].map((part) => part.pattern).filter(Boolean);
  const isNamedFormat =
    node.format !== undefined && /^(uri|email|uuid|date|time|date-time|duration)$/.test(node.format);
  return [
    range(node.minLength, node.maxLength, "character"),
    range(node.minItems, node.maxItems, "item"),
    range(realBound(node.minimum), realBound(node.maximum)),
    typeof node.exclusiveMinimum === "number" ? `More than ${node.exclusiveMinimum}` : undefined,
    typeof node.exclusiveMaximum === "number" ? `Less than ${node.exclusiveMaximum}` : undefined,
    node.multipleOf === undefined ? undefined : `A multiple of ${node.multipleOf}`,
    typeof node.const === "boolean" ? `Always ${node.const}` : undefined,
    ...(isNamedFormat ? [`Format: ${node.format}`] : patterns.map((pattern) => `Matches /${pattern}/`)),
  ];
}

/** zod gives every `.int()` the bounds of a safe integer. */
function realBound(bound: number | undefined): number | undefined {
  return bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER ? bound : undefined;
}

function range(min: number | undefined, max: number | undefined, unit?: string): string | undefined {
  const amount = (count: number): string => (unit ? `${count} ${unit}${count === 1 ? "" : "s"}` : `${count}`);
  if (min === undefined) return max === undefined ? undefined : `At most ${amount(max)}`;
  if (max === undefined) return `At least ${amount(min)}`;
  return min === max ? `Exactly ${amount(max)}` : `From ${min} to ${amount(max)}`;
}

function asSentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

function unsendable(path: string, reason: string): Error {
  return new Error(`The schema cannot be sent to a model at ${path}: ${reason}.`);
}

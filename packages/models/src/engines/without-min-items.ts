import type { PortableSchema } from "./engine.ts";

/** The schema as a model reads it. `minItems` is for a provider's decoder, and says nothing that the descriptions do not. */
export function withoutMinItems({ minItems, ...schema }: PortableSchema): PortableSchema {
  const { properties, items, anyOf } = schema;
  if (items) return { ...schema, items: withoutMinItems(items) };
  if (anyOf) return { ...schema, anyOf: anyOf.map(withoutMinItems) };
  if (!properties) return schema;
  const entries = Object.entries(properties).map(([name, property]) => [name, withoutMinItems(property)]);
  return { ...schema, properties: Object.fromEntries(entries) };
}

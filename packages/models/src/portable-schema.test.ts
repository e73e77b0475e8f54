import { expect, test } from "vitest";
import { z } from "zod";
import type { PortableSchema } from "./engines/engine.ts";
import { replyFormat } from "./engines/request-text.ts";
import { portableSchema } from "./portable-schema.ts";
import { sha256 } from "./prompt.ts";
import { requestDigest } from "./request-digest.ts";

function field(schema: z.ZodType): PortableSchema | undefined {
  return portableSchema(z.object({ field: schema })).properties?.field;
}

const closed = (properties: Record<string, PortableSchema>): PortableSchema => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

test("objects are closed at every depth, with every property required", () => {
  const schema = z.object({ units: z.array(z.object({ title: z.string(), done: z.boolean().default(false) })) });
  expect(portableSchema(schema)).toEqual(
    closed({ units: { type: "array", items: closed({ title: { type: "string" }, done: { type: "boolean" } }) } }),
  );
});

test.each<[string, z.ZodType, PortableSchema]>([
  ["an integer", z.int(), { type: "integer" }],
  ["a nullable", z.string().nullable(), { anyOf: [{ type: "string" }, { type: "null" }] }],
  ["an enum", z.enum(["a", "b"]), { type: "string", enum: ["a", "b"] }],
  ["a literal", z.literal(3), { type: "integer", enum: [3] }],
  ["a literal or null", z.literal(["a", null]), { anyOf: [{ type: "string", enum: ["a"] }, { type: "null" }] }],
  ["a transform", z.string().transform((text) => text.length), { type: "string" }],
  ["a named schema", z.object({ a: z.number() }).meta({ id: "named" }), closed({ a: { type: "number" } })],
  [
    "a discriminated union",
    z.discriminatedUnion("tool", [z.object({ tool: z.literal("read") }), z.object({ tool: z.literal("find") })]),
    {
      anyOf: [
        closed({ tool: { type: "string", enum: ["read"] } }),
        closed({ tool: { type: "string", enum: ["find"] } }),
      ],
    },
  ],
])("translates %s", (_name, schema, expected) => {
  expect(field(schema)).toEqual(expected);
});

test.each<[z.ZodType, string]>([
  [z.int().min(0).describe("The right option"), "The right option. At least 0."],
  [z.number().positive().max(1), "At most 1. More than 0."],
  [z.string().min(1), "At least 1 character."],
  [z.string().regex(/^u\d+$/), "Matches /^u\\d+$/."],
  [z.email(), "Format: email."],
  [z.array(z.string()).min(2).max(5), "From 2 to 5 items."],
  [z.array(z.string()).length(4), "Exactly 4 items."],
  [z.literal(true), "Always true."],
])("tells bounds in the description: %#", (schema, description) => {
  const { type, items, minItems, ...rest } = field(schema) ?? {};
  expect(rest).toEqual({ description });
});

test("minItems is kept for a decoder, and changes neither what a model reads nor a request's digest", () => {
  const schema = portableSchema(z.object({ minItems: z.array(z.array(z.string()).min(1)).min(2).nullable() }));
  const inner = { type: "array", items: { type: "string" }, description: "At least 1 item." } as const;
  const outer = { type: "array", items: inner, description: "At least 2 items." } as const;
  expect(schema.properties?.minItems?.anyOf?.[0]).toEqual({ ...outer, minItems: 2, items: { ...inner, minItems: 1 } });

  const read = closed({ minItems: { anyOf: [outer, { type: "null" }] } });
  expect(replyFormat(schema)).toContain(JSON.stringify(read));
  expect(requestDigest({ instruction: "a", input: "b", schema })).toBe(sha256(JSON.stringify(["a", "b", read])));
});

const Tree: z.ZodType = z.object({ children: z.array(z.lazy(() => Tree)) });

test.each<[string, z.ZodType, RegExp]>([
  ["a record", z.record(z.string(), z.string()), /reply\.field: its keys are open/],
  ["an optional property", z.array(z.object({ a: z.string().optional() })), /reply\.field\[\]\.a: it is optional/],
  ["a tuple", z.tuple([z.string()]), /tuple/],
  ["an unknown value", z.unknown(), /no single type/],
  ["recursion", Tree, /cycle/i],
])("refuses %s", (_name, schema, message) => {
  expect(() => field(schema)).toThrow(message);
});

test("refuses a reply that is not an object", () => {
  expect(() => portableSchema(z.array(z.string()))).toThrow(/not an object/);
});

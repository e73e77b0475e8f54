import { z } from "zod";
import { ENGINES, ModelName, Price } from "./course.ts";

/** What `GET /v1/server` gives. */
export const ServerInfo = z.object({
  /** The engine that a request gets when it names none. Null on a server with no key. */
  engine: z.enum(ENGINES).nullable(),
  /** The request that this server holds a recording of. */
  demo: z.string().nullable(),
  /** The caller is the user of the laptop that this runs on: their work is in course folders, and they may save a key. */
  laptop: z.boolean(),
});
export type ServerInfo = z.infer<typeof ServerInfo>;

const Key = z.string().regex(/^[!-~]{8,500}$/, "must be 8 to 500 characters with no space");

/** The body of `PUT /v1/server/engine`. */
export const EngineSetup = z.discriminatedUnion("engine", [
  z.strictObject({ engine: z.literal("gemini"), key: Key }),
  z.strictObject({
    engine: z.literal("bedrock"),
    key: z.string().regex(/^[!-~]{8,4000}$/, "must be a Bedrock API key"),
    region: z
      .string()
      .regex(/^[a-z0-9-]{1,40}$/, "must be a region")
      .optional(),
  }),
  z.strictObject({
    engine: z.literal("openai"),
    key: Key.optional(),
    baseUrl: z.url({ protocol: /^https?$/ }).max(2000),
    model: ModelName,
    price: Price,
  }),
]);
export type EngineSetup = z.infer<typeof EngineSetup>;

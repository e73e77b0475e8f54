import { dereference } from "@apidevtools/json-schema-ref-parser";
import { messageOf } from "@coursewright/contracts";
import { upgrade } from "@scalar/openapi-upgrader";
import { parse } from "yaml";
import { z } from "zod";
import { parseJson } from "../../parse-json.ts";
import { Refusal } from "../outline.ts";
import { describeApi } from "./describe-api.ts";

/** The library's count weighs each alias by the aliases that it holds, so a document made to multiply is over it at once. */
const MAX_ALIASES = 10_000;

const Description = z.looseObject({ info: z.looseObject({}), swagger: z.coerce.string().optional() });

/** OpenAPI 2 and 3, in JSON or YAML. Only references within the file are followed. */
export async function markdownOfOpenapi(text: string): Promise<string> {
  try {
    const written =
      parseJson(text) ?? parse(text, { maxAliasCount: MAX_ALIASES, merge: true, uniqueKeys: false, logLevel: "error" });
    const found = Description.safeParse(written).data;
    if (!found) throw new Refusal("it is not valid OpenAPI: it has no info");
    const api = found.swagger ? upgrade({ ...found, swagger: "2.0" }, "3.0") : found;
    // A schema with a name is described once, under that name, which also ends every cycle.
    const isNamed = (ref: unknown): boolean => typeof ref === "string" && /^#\/components\/schemas\/[^/]+$/.test(ref);
    const excludedPathMatcher = (_: string, value: unknown): boolean =>
      value instanceof Object && "$ref" in value && isNamed(value.$ref);
    const options = {
      resolve: { external: false, file: false, http: false },
      dereference: { excludedPathMatcher, circular: "ignore" as const },
    };
    return describeApi(await dereference(api, options));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      `it is not valid OpenAPI: ${messageOf(error).split("\n")[0]?.replace(/[:.]$/, "").slice(0, 200)}`,
    );
  }
}

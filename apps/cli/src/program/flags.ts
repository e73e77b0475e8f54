import {
  ENGINES,
  EngineName,
  ExactVersion,
  LIMITS,
  ModelName,
  PackageName,
  type Price,
  ROLES,
  Role,
  readPrice,
} from "@coursewright/contracts";
import { type Command, InvalidArgumentError } from "commander";
import type { z } from "zod";

export interface JsonFlag {
  json?: boolean;
}

export interface EngineFlags {
  engine?: EngineName;
  model?: string;
  price?: Price;
}

export interface BudgetFlags extends EngineFlags {
  cap?: number;
  maxCalls?: number;
}

export interface FollowFlags extends JsonFlag {
  yes?: boolean;
  wait?: boolean;
}

export interface BuildFlags extends BudgetFlags, FollowFlags {
  docs?: string[];
  docsVersion?: string;
  skills?: string;
  package?: Record<string, string>;
  lessons?: number;
  out?: string;
  record?: string;
  fresh?: boolean;
  dryRun?: boolean;
  review?: boolean;
}

const DECIMAL = /^\$?(\d+\.?\d*|\.\d+)$/;

function invalid(rule: string): never {
  throw new InvalidArgumentError(`It must be ${rule}.`);
}

function fitting<Value>(schema: z.ZodType<Value>, rule: string): (text: string) => Value {
  return (text) => schema.safeParse(text).data ?? invalid(rule);
}

export function amount(text: string): number {
  return DECIMAL.test(text.trim()) ? Number(text.replace("$", "")) : Number.NaN;
}

export function whole(min: number, max: number): (text: string) => number {
  return (text) =>
    /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max
      ? Number(text)
      : invalid(`a whole number from ${min} to ${max}`);
}

export function path(text: string): string {
  return text.trim() === "" ? invalid("a path") : text;
}

export function paths(text: string, earlier: string[] = []): string[] {
  return earlier.length < LIMITS.docs ? [...earlier, path(text)] : invalid(`given at most ${LIMITS.docs} times`);
}

export function roles(text: string, earlier: Role[] = []): Role[] {
  return [...earlier, ...text.split(",").map(fitting(Role, `one of ${ROLES.join(", ")}`))];
}

export function pins(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name = "", version = ""] = /^(.+)@(.+)$/.exec(text) ?? [];
  const isPin = PackageName.safeParse(name).success && ExactVersion.safeParse(version).success;
  return isPin ? { ...earlier, [name]: version } : invalid("a package and its exact version, such as zod@4.1.0");
}

function cap(text: string): number {
  const usd = amount(text);
  return usd >= 0.0001 && usd <= LIMITS.capUsd ? usd : invalid(`US dollars, above 0 and at most ${LIMITS.capUsd}`);
}

function price(text: string): Price {
  return readPrice(text) ?? invalid("IN,OUT in US dollars per million tokens, such as 0.75,3.75");
}

export function withCourseFlags(command: Command): Command {
  return command
    .option("--docs <url|path>", "docs to teach from; repeat it for more", paths)
    .option("--docs-version <version>", "an older release to teach, such as 4 or 3.9")
    .option("--skills <dir>", "a folder of SKILL.md folders, such as your team's conventions", path)
    .option("--package <name@version>", "the version of a package that the exercises use", pins)
    .option("--lessons <n>", "how many lessons (default: what your time allows, or 6)", whole(1, LIMITS.lessons));
}

export function withEngineFlags(command: Command): Command {
  return command
    .option("--engine <name>", `one of ${ENGINES.join(", ")}`, fitting(EngineName, `one of ${ENGINES.join(", ")}`))
    .option("--model <id>", "the model that writes", fitting(ModelName, "a model's id"))
    .option("--price <in,out>", "its price, in US dollars per million tokens; 0,0 if it is free", price);
}

export function withBudgetFlags(command: Command): Command {
  return withEngineFlags(command)
    .option("--cap <usd>", "the most that the course may cost (default: 5, or 10 on Bedrock)", cap)
    .option(
      "--max-calls <n>",
      "the most model calls that it may make (default: 200 with the command engine)",
      whole(1, LIMITS.calls),
    );
}

export function withFollowFlags(command: Command): Command {
  return command
    .option("-y, --yes", "ask nothing, and accept the outline")
    .option("--wait", "stay until the build ends, also with no terminal");
}

import { UsageError } from "@coursewright/contracts";
import { command } from "./command/command.ts";
import { go } from "./go/go.ts";
import { java } from "./java/java.ts";
import { javascript } from "./javascript/javascript.ts";
import { kubernetes } from "./kubernetes/kubernetes.ts";
import { postgresql } from "./postgresql/postgresql.ts";
import { python } from "./python/python.ts";
import { react } from "./react/react.ts";
import type { Runtime } from "./runtime.ts";
import { rust } from "./rust/rust.ts";
import { sql } from "./sql/sql.ts";
import type { Language } from "./syntax/language.ts";
import { terraform } from "./terraform/terraform.ts";
import { typescript } from "./typescript/typescript.ts";
import { valkey } from "./valkey/valkey.ts";

/** Where a request or a folder fits several, it belongs to the first. */
export const RUNTIMES: readonly Runtime[] = [
  kubernetes,
  react,
  typescript,
  python,
  javascript,
  go,
  rust,
  java,
  postgresql,
  valkey,
  sql,
  command,
  terraform,
];

export function runtimeFor(name: string): Runtime {
  const runtime = RUNTIMES.find((each) => each.name === name);
  if (!runtime) throw new UsageError(`This Coursewright has no runtime named ${name}. Update it.`);
  return runtime;
}

export const LANGUAGES: readonly Language[] = [...new Set(RUNTIMES.flatMap(({ languages }) => languages))];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}

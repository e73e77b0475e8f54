import { type SourceFile, Toolchain, UsageError } from "@coursewright/contracts";
import { ENVIRONMENT_FILE } from "@coursewright/runtimes";
import { parse } from "yaml";
import { z } from "zod";

const Environment = z.object({
  dependencies: z.array(z.union([z.string(), z.object({ pip: z.array(z.string()) })])).nullable(),
});
const SPEC = /^(?:conda-forge::)?([\w.+-]+)\s*(.*)$/;

function refuse(why: string): never {
  throw new UsageError(`${ENVIRONMENT_FILE} ${why}`);
}

function toolOf(spec: string): [string, string] {
  const [, name = "", written = ""] = SPEC.exec(spec.trim()) ?? [];
  // A build's name, after the version, is for one system only.
  const version = written
    .replace(/^==?\s*(?=\d)/, "")
    .replace(/(?<=^[\w.*]+)[= ]\S+$/, "")
    .replaceAll(" ", "");
  if (!Toolchain.shape.tools.safeParse({ [name.toLowerCase()]: version }).success) {
    refuse(`lists ${JSON.stringify(spec.slice(0, 80))}. Name a package of conda-forge, as in jq or postgresql=15.`);
  }
  return [name.toLowerCase(), version];
}

/** The tools that an exercise names, as conda would read them, and its pip section as requirements. */
export function readEnvironment(files: SourceFile[]): { tools?: Record<string, string>; requirements: SourceFile[] } {
  if (files.some(({ path }) => path === "environment.yaml"))
    refuse("is the name that is read. Rename environment.yaml.");
  const file = files.find(({ path }) => path === ENVIRONMENT_FILE);
  if (!file) return { requirements: [] };
  let data: unknown;
  try {
    data = parse(file.content);
  } catch (error) {
    refuse(
      `is not YAML: ${
        String(error)
          .replace(/^\w+: /, "")
          .split(/:?\n/)[0]
      }.`,
    );
  }
  const listed =
    (Environment.safeParse(data).data ?? refuse("needs a list under dependencies, with a tool on each line."))
      .dependencies ?? [];
  const pip = listed.flatMap((each) => (typeof each === "string" ? [] : each.pip));
  return {
    tools: Object.fromEntries(listed.filter((each) => typeof each === "string").map(toolOf)),
    requirements: pip.length > 0 ? [{ path: "requirements.txt", content: pip.join("\n") }] : [],
  };
}

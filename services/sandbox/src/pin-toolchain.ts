import type { Toolchain } from "@coursewright/contracts";
import type { Sandbox } from "@coursewright/isolation";
import { InstallError, KNOWN_TOOLS, type Packages, runtimeFor, toolsOf } from "@coursewright/runtimes";
import { isInLine, isPackageOf } from "@coursewright/sources";

export interface Wish {
  /** The course's runtime, then any others that its lessons use. */
  runtimes: [string, ...string[]];
  packages: string[];
  tools: string[];
  subject: string;
  /** The release of the subject that is taught, if that is known. */
  version: string | null;
  /** Versions of libraries that the user gave, or that an earlier draft got. */
  pinned: Packages;
}

type Lookups = Pick<Sandbox, "pinTools" | "releasesOf">;

/** The subject's own tool gets the taught release, else the newest of its major, else its usual one. */
async function pinTools(lookups: Lookups, { runtimes, packages, tools, subject, version }: Wish): Promise<Packages> {
  const named = tools.length > 0 ? { tools: Object.fromEntries(tools.map((name) => [name, ""])) } : {};
  // A library of any name brings the tools that fetch it.
  const any = Object.fromEntries(packages.map((name) => [name, ""]));
  const wanted: Packages = Object.assign(
    {},
    ...runtimes.map((runtime) => toolsOf({ runtime, packages: any, ...named })),
  );
  if (Object.keys(wanted).length === 0) return {};

  const known = (name: string): (typeof KNOWN_TOOLS)[number] | undefined =>
    KNOWN_TOOLS.find((tool) => tool.name === name);
  const own = Object.keys(wanted).find((name) => isPackageOf(subject, known(name)?.label ?? name));
  const [major, minor] = version?.match(/\d+/g) ?? [];
  const lines = own && major ? [...(minor ? [`${major}.${minor}`] : []), major] : [];
  for (const line of lines) {
    const alike = Object.keys(wanted).filter((name) => name === own || known(name)?.follows === own);
    try {
      return await lookups.pinTools({ ...wanted, ...Object.fromEntries(alike.map((name) => [name, line])) });
    } catch (error) {
      if (!(error instanceof InstallError && error.permanent)) throw error;
    }
  }
  return lookups.pinTools(wanted);
}

/** Gives each tool and each library an exact version. A model never names one. */
export async function pinToolchain(
  lookups: Lookups,
  wish: Wish,
): Promise<{ toolchain: Toolchain; unknownPackages: string[] }> {
  const tools = await pinTools(lookups, wish);
  const bare = { packages: {}, ...(Object.keys(tools).length > 0 && { tools }) };
  const runtime = wish.runtimes.find((name) => runtimeFor(name).libraries) ?? wish.runtimes[0];
  const { libraries } = runtimeFor(runtime);
  const spelled = (name: string): string => libraries?.spelled?.(name) ?? name;
  const pins = new Map(Object.entries(wish.pinned).map(([name, version]) => [spelled(name), version]));

  async function versionOf(name: string): Promise<string | undefined> {
    const pin = pins.get(name);
    if (pin && libraries?.name.test(name) && libraries.version.test(pin)) return pin;
    const releases = await lookups.releasesOf({ ...bare, runtime }, name);
    const line = isPackageOf(wish.subject, name) && wish.version?.match(/\d+/g)?.slice(0, 2).join(".");
    return releases.find((release) => line && isInLine(release, line)) ?? releases[0];
  }

  const names = [...new Set(wish.packages.map(spelled))].sort();
  const versions = await Promise.all(names.map(async (name) => ({ name, version: await versionOf(name) })));
  return {
    toolchain: {
      ...bare,
      runtime: wish.runtimes[0],
      packages: Object.fromEntries(versions.flatMap(({ name, version }) => (version ? [[name, version]] : []))),
    },
    unknownPackages: versions.filter(({ version }) => !version).map(({ name }) => name),
  };
}

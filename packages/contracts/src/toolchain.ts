import { z } from "zod";

/** The name of one of `RUNTIMES`, in `packages/runtimes`. */
export const RuntimeName = z.string().regex(/^[a-z]{1,30}$/, "must be the name of a runtime");

/** A library's name in any registry. A runtime's `libraries` has the form for its own. */
export const PackageName = z
  .string()
  .max(214)
  .regex(/^@?[A-Za-z0-9][\w.:/~-]*(\[[\w,-]+\])?$/, "must be the name of a package, such as fastify");

export const ExactVersion = z
  .string()
  .max(64)
  .regex(/^v?\d+(\.\d+)+([-+][\w.+-]+|\.?[A-Za-wyz][\w.]*)?$/, "must be an exact version, such as 5.1.0");

export const ToolName = z.string().regex(/^[a-z0-9_][a-z0-9_.+-]{0,79}$/, "must be the name of a conda-forge package");

/** As conda takes it: a release, the start of one, or a range such as `>=3.10`. Empty for the newest. */
const ToolVersion = z.string().regex(/^[\w.*+!<>=,|~]{0,64}$/, "must be a version, such as 15 or >=3.10");

/** What a course's code runs on. The runtime adds its own packages and tools to these. */
export const Toolchain = z.object({
  runtime: RuntimeName,
  /** The subject's libraries. */
  packages: z.record(PackageName, z.string().max(64)),
  /** Programs from conda-forge. Left out where the runtime's usual ones do. */
  tools: z.record(ToolName, ToolVersion).optional(),
});
export type Toolchain = z.infer<typeof Toolchain>;

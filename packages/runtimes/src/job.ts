import type { SourceFile } from "@coursewright/contracts";

export type Env = Record<string, string | undefined>;

/** Libraries or tools, each with its version. */
export type Packages = Readonly<Record<string, string>>;

/**
 * A POSIX shell script and the files it starts with. Node and the toolchain's tools are on PATH. `$TOOLS` is their
 * prefix, `$PACKAGES` holds the libraries, and `$WARM` what the warm-up left.
 */
export interface Job {
  files: SourceFile[];
  script: string;
  /** Libraries that it needs besides the toolchain's. They are installed when the first such job runs. */
  packages?: Packages;
}

export interface Exit {
  status: number;
  stdout: string;
  stderr: string;
}

/** How a job ended: by itself, or at a limit, which `stopped` describes. */
export type JobResult = Exit | { stopped: string };

/** Runs jobs side by side in the sandbox. Their output comes back without the sandbox's own paths. */
export type RunJobs = <Jobs extends Job[]>(...jobs: Jobs) => Promise<{ [Index in keyof Jobs]: JobResult }>;

import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { MEGABYTE } from "../format.ts";
import { isHidden } from "../read/includes/includes.ts";
import { Refusal } from "../read/outline.ts";
import { faultOf } from "./fault-of.ts";
import { type Repository, repositoryAround } from "./tracked-files.ts";

export function pathFrom(folder: string, file: string): string {
  return relative(folder, file).split(sep).join("/").normalize("NFC");
}

export function leadsOut(path: string): boolean {
  return path.split("/")[0] === "..";
}

/**
 * What may be read for a file or folder that was named, since its text goes to a provider: that itself, and the files
 * that its git repository tracks. Each is judged by where it really is, after links, and none may be hidden.
 */
export class Reach {
  /** For each file read that is not part of what was named, where it really is. */
  readonly outside = new Map<string, string>();
  readonly #named: string;
  readonly #folder: string;
  readonly #maxBytes: number;
  #repository: Promise<Repository | undefined> | undefined;

  /** `named` is a real path. Paths start from it, or from its folder if it is a file. */
  constructor(named: string, isFolder: boolean, maxBytes: number) {
    this.#named = named;
    this.#folder = isFolder ? named : dirname(named);
    this.#maxBytes = maxBytes;
  }

  async read(path: string, location = join(this.#folder, path)): Promise<Uint8Array | undefined> {
    try {
      const real = await realpath(location);
      const stats = await stat(real);
      if (stats.isDirectory()) return undefined;
      const isOutside = leadsOut(pathFrom(this.#named, real));
      if (isHidden(isOutside ? await this.#trackedPath(real) : pathFrom(this.#named, real)))
        throw new Refusal("it is hidden");
      if (!stats.isFile()) throw new Refusal("it is not a regular file");
      if (stats.size > this.#maxBytes)
        throw new Refusal(`it is over the limit of ${this.#maxBytes / MEGABYTE} MB a file`);
      if (isOutside) this.outside.set(path, pathFrom(this.#folder, real));
      return await readFile(real);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (faultOf(error) === "does not exist") return undefined;
      throw new Refusal(`it ${faultOf(error)}`);
    }
  }

  async #trackedPath(file: string): Promise<string> {
    this.#repository ??= this.#ownRepository();
    const repository = await this.#repository;
    const outside = "it lies outside what was named";
    if (!repository) throw new Refusal(`${outside}, which no git repository tracks`);
    const path = pathFrom(repository.root, file);
    if (leadsOut(path) || !repository.tracked.has(path)) throw new Refusal(`${outside}, and git does not track it`);
    return path;
  }

  /** Docs that merely lie inside a repository, as a package's do in `node_modules`, have no claim on its files. */
  async #ownRepository(): Promise<Repository | undefined> {
    const repository = await repositoryAround(this.#folder);
    const named = repository ? pathFrom(repository.root, this.#named) : "";
    const isTracked = repository?.tracked.values().some((path) => `${path}/`.startsWith(named && `${named}/`));
    return isTracked ? repository : undefined;
  }
}

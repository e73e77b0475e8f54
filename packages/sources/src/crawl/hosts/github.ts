import { unescape as decodePath } from "node:querystring";
import type { Page, SkippedPage } from "@coursewright/contracts";
import { z } from "zod";
import type { Fetcher } from "../../fetch/fetcher.ts";
import { formatOfName } from "../../format.ts";
import { neverRead } from "../../read/folder/gather-pages.ts";
import { otherVersionsIn } from "../../read/folder/other-versions.ts";
import { translationsIn } from "../../read/folder/translations.ts";
import { Includes } from "../../read/includes/includes.ts";
import { readPage } from "../../read/read-page.ts";
import { UnreadablePage } from "../../unreadable-page.ts";
import { fetchIfThere } from "../listed-pages.ts";
import { DOCS_SEGMENT } from "../scope.ts";
import { fetchJson, type Host, listedSite } from "./host.ts";

const ADDRESS = /^\/([\w-]+\/[\w.-]+?)(?:\.git)?(?:\/(?:tree|blob)\/([^/]+)(?:\/(.*?))?)?\/?$/;
/** In a repository these are for its contributors, or are code. */
const NO_DOCS =
  /(^|\/)((tests?|fixtures|vendor|third_party)\/|(licen[cs]e|code_of_conduct|contributing|security|requirements[\w-]*|cmakelists)\.\w+$)/i;

const Tree = z.object({ truncated: z.boolean(), tree: z.array(z.object({ path: z.string(), type: z.string() })) });

/** A repository at one branch, tag or commit. */
class Repository {
  readonly named: string;
  readonly #name: string;
  readonly #ref: string;
  readonly #fetcher: Fetcher;
  #paths: Set<string> | undefined;

  constructor(url: URL, fetcher: Fetcher) {
    const [, name = "", ref = "HEAD", path = ""] = ADDRESS.exec(url.pathname) ?? [];
    [this.#name, this.#ref, this.named, this.#fetcher] = [name, ref, decodePath(path), fetcher];
  }

  addressOf(path: string, root = `https://github.com/${this.#name}/blob`): string {
    return `${root}/${this.#ref}/${path.split("/").map(encodeURIComponent).join("/")}`;
  }

  async list(): Promise<{ paths: string[]; truncated: boolean }> {
    const api = `https://api.github.com/repos/${this.#name}/git/trees/${this.#ref}?recursive=1`;
    const { tree, truncated } = await fetchJson(this.#fetcher, api, Tree);
    const paths = tree.filter(({ type }) => type === "blob").map(({ path }) => path);
    this.#paths = truncated ? undefined : new Set(paths);
    return { paths, truncated };
  }

  /** What it includes is put in, and what cannot be is added to `unresolved`. */
  async read(path: string, unresolved: SkippedPage[] = []): Promise<Page> {
    const raw = (file: string): string => this.addressOf(file, `https://raw.githubusercontent.com/${this.#name}`);
    const includes = new Includes(async (file) =>
      file.startsWith("..") || this.#paths?.has(file) === false
        ? undefined
        : (await fetchIfThere(this.#fetcher, raw(file)))?.bytes,
    );
    const source = this.addressOf(path);
    const bytes = await includes.resolve(path, (await this.#fetcher.fetch(raw(path))).bytes);
    unresolved.push(...includes.unresolved.map(({ reason }) => ({ source, reason })));
    return readPage({ source, bytes, contentType: "application/octet-stream" });
  }
}

/** The folder that was named. Of a whole repository, its README and docs folders, or with none of those, all its prose. */
function docsAmong(paths: string[], named: string): string[] {
  const pages = paths.filter((path) => formatOfName(path) && !neverRead(path));
  if (named) return pages.filter((path) => path === named || path.startsWith(`${named}/`));
  const own = pages.filter((path) => !NO_DOCS.test(path));
  const inDocs = own.filter((path) => path.split("/").some((name) => DOCS_SEGMENT.test(name)));
  if (inDocs.length === 0) return own.filter((path) => !/\.(html?|txt)$/i.test(path));
  return [...own.filter((path) => /^readme\./i.test(path)), ...inDocs];
}

export const github: Host = {
  serves: (url) => /^(www\.)?github\.com$/.test(url.host) && ADDRESS.test(url.pathname),
  async open(start, fetcher, version) {
    const repository = new Repository(start, fetcher);
    const { paths, truncated } = await repository.list();
    const docs = docsAmong(paths, repository.named);
    if (docs.length === 0) throw new UnreadablePage(start.href, "it holds no docs");
    const spare = new Map([...otherVersionsIn(docs, version), ...translationsIn(docs)]);
    const skipped = [...new Set(spare.values())].map(({ source, reason }) => ({
      source: repository.addressOf(source),
      reason,
    }));
    if (truncated) skipped.push({ source: start.href, reason: "GitHub lists only part of so large a repository" });
    const known = docs
      .filter((path) => !spare.has(path))
      .map((path) => ({ url: new URL(repository.addressOf(path)), label: "" }));
    return listedSite(known, skipped, (url) => repository.read(new Repository(url, fetcher).named, skipped));
  },
  read(url, fetcher) {
    const repository = new Repository(url, fetcher);
    const { named } = repository;
    return repository.read(formatOfName(named) ? named : `${named && `${named}/`}README.md`);
  },
};

import type { Docs } from "../build/local-docs.ts";
import { gatherDocs, uploadDocs } from "../build/local-docs.ts";
import type { Gateway } from "../client/gateway.ts";

/** The docs of a whole batch. Each is checked once and uploaded once, and no file's content is kept in between. */
export class SharedDocs {
  readonly #checked = new Map<string, Promise<Docs[]>>();
  readonly #uploaded = new Map<string, Promise<string[]>>();
  #lastUpload: Promise<unknown> = Promise.resolve();

  /** As `gatherDocs`, but with the lists of files left empty. */
  readonly check = async (named: string[]): Promise<Docs[]> => {
    const docs: Docs[] = [];
    for (const doc of named) {
      const checking = this.#checked.get(doc) ?? gatherDocs([doc]).then((found) => found.map(withoutFiles));
      this.#checked.set(doc, checking);
      docs.push(...(await checking));
    }
    return docs;
  };

  /** What to name in a request. Uploads go one at a time, since each is held in memory. */
  async upload(gateway: Gateway, docs: Docs[]): Promise<string[]> {
    const named: string[] = [];
    for (const { place } of docs) {
      let uploading = this.#uploaded.get(place);
      if (!uploading) {
        uploading = this.#lastUpload.then(async () => uploadDocs(gateway, await gatherDocs([place])));
        this.#lastUpload = uploading.catch(() => {});
        this.#uploaded.set(place, uploading);
      }
      named.push(...(await uploading));
    }
    return named;
  }
}

function withoutFiles({ place, files }: Docs): Docs {
  return files ? { place, files: { ...files, files: [], skipped: [] } } : { place };
}

import { messageOf, SavedWork, WorkView } from "@coursewright/contracts";
import { useEffect, useState } from "preact/hooks";
import { get, post, put } from "../shell/gateway.ts";
import { thisSession } from "../shell/session.ts";
import { recall, remember } from "../shell/storage.ts";
import { usePoll } from "../ui/use-poll.ts";
import type { OpenLesson } from "./open-lesson.ts";

const SAVE_AFTER_MS = 300;
const LOOK_EVERY_MS = 700;

export type WorkFile = WorkView["files"][number];

/** What was typed and is not saved yet. `base` is the digest of the text that it was typed over. */
interface Draft {
  content: string;
  base: string | null;
  /** The file changed elsewhere meanwhile, and the learner has yet to choose. */
  clashes?: boolean;
}

/** The learner's files. The server has the only copy; the browser holds a draft until the server has taken it. */
export class Work {
  error: string | undefined;
  /** The file that last changed elsewhere. */
  arrived: string | undefined;
  #stored: WorkFile[] | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #drafts = new Map<string, Draft>();
  readonly #isSameSession = thisSession();
  readonly #lesson: OpenLesson;
  readonly #changed: () => void;

  constructor(lesson: OpenLesson, changed: () => void) {
    this.#lesson = lesson;
    this.#changed = changed;
  }

  /** As the editor shows them. Undefined until they are loaded. */
  get files(): WorkFile[] | undefined {
    const removedElsewhere = [...this.#drafts.keys()].filter((path) => !this.stored(path));
    const unsaved = removedElsewhere.map((path) => ({ path, content: "", editable: true, added: true, digest: "" }));
    return this.#stored
      ?.concat(unsaved)
      .map((file) => ({ ...file, content: this.#drafts.get(file.path)?.content ?? file.content }));
  }

  get isSaved(): boolean {
    return this.#drafts.size === 0;
  }

  get clash(): string | undefined {
    return [...this.#drafts].find(([, draft]) => draft.clashes)?.[0];
  }

  stored(path: string): WorkFile | undefined {
    return this.#stored?.find((file) => file.path === path);
  }

  /** `shown` is the file as the editor had it, which may be older than what has just arrived. */
  edit(shown: WorkFile, content: string): void {
    const stored = this.stored(shown.path);
    const base = stored?.content === shown.content ? stored.digest : shown.digest;
    this.#setDraft(shown.path, { base, ...this.#drafts.get(shown.path), content });
    this.arrived = undefined;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.sync(), SAVE_AFTER_MS);
    this.#changed();
  }

  /** Saves the drafts, and takes in what has changed elsewhere. A failure is shown, and made up for the next time. */
  sync(): Promise<void> {
    return this.#inTurn(async () => {
      try {
        await this.#saveDrafts();
        this.#takeIn((await get(`${this.#lesson.path}/files`, WorkView)).files);
        this.error = undefined;
      } catch (error) {
        this.error = messageOf(error);
      }
    });
  }

  /** For what must not go on while the page and the server have different files. */
  saved(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#saveDrafts();
      if (this.clash) throw new Error(`First choose which ${this.clash} to keep.`);
    });
  }

  settle(path: string, keep: "mine" | "theirs"): Promise<void> {
    return this.#inTurn(async () => {
      // Also a draft that gives way is sent, so that it is kept as an earlier version.
      await this.#saveDraft(path, keep === "mine");
      if (keep === "theirs") this.#setDraft(path, undefined);
    });
  }

  add(path: string): Promise<void> {
    return this.#inTurn(async () => {
      if (this.stored(path)) throw new Error(`There is a ${path} already.`);
      await this.#put({ path, content: "", base: null });
    });
  }

  async remove(path: string): Promise<void> {
    await this.saved();
    await this.#inTurn(() => this.#put({ path, content: null, base: this.stored(path)?.digest ?? null }));
  }

  /** Starts over, brings an earlier version back, or takes a milestone's reference. */
  async replace(move: "reset" | "restore" | "reference", body: object = {}): Promise<void> {
    await this.saved();
    await this.#inTurn(async () => {
      this.#stored = (await post(`${this.#lesson.path}/${move}`, body, WorkView)).files;
      this.arrived = undefined;
    });
  }

  /** One request at a time, so that no answer is older than the one before it. */
  #inTurn(work: () => Promise<unknown>): Promise<void> {
    const done = this.#turn.then(async () => void (this.#isSameSession() && (await work()))).finally(this.#changed);
    this.#turn = done.catch(() => {});
    return done;
  }

  async #put(change: object): Promise<boolean> {
    const { files, saved } = await put(`${this.#lesson.path}/files`, change, SavedWork);
    this.#stored = files;
    return saved;
  }

  async #saveDrafts(): Promise<void> {
    for (const [path, { clashes }] of [...this.#drafts]) if (!clashes) await this.#saveDraft(path, false);
  }

  async #saveDraft(path: string, overwrite: boolean): Promise<void> {
    const sent = this.#drafts.get(path);
    if (!sent || !this.#isSameSession()) return;
    const saved = await this.#put({ path, content: sent.content, base: sent.base, overwrite });
    const { content } = this.#drafts.get(path) ?? sent;
    if (!saved) this.#setDraft(path, { content, base: sent.base, clashes: true });
    else
      this.#setDraft(path, content === sent.content ? undefined : { content, base: this.stored(path)?.digest ?? null });
  }

  #takeIn(files: WorkFile[]): void {
    for (const { path, digest } of files.filter(({ editable }) => editable)) {
      // The first time, a draft may be left from before a reload.
      const left = this.#stored ? null : recall(this.#keyOf("draft", path));
      if (left !== null) this.#drafts.set(path, { content: left, base: recall(this.#keyOf("base", path)) });
      if (this.#stored && this.stored(path)?.digest !== digest && !this.#drafts.has(path)) this.arrived = path;
    }
    this.#stored = files;
  }

  #keyOf(part: "draft" | "base", path: string): string {
    return `${part} ${this.#lesson.course.view.id} ${this.#lesson.id} ${path}`;
  }

  #setDraft(path: string, draft: Draft | undefined): void {
    if (draft) this.#drafts.set(path, draft);
    else this.#drafts.delete(path);
    if (!this.#isSameSession()) return;
    remember(this.#keyOf("draft", path), draft?.content ?? null);
    remember(this.#keyOf("base", path), draft?.base ?? null);
  }
}

export function useWork(lesson: OpenLesson, isShown: boolean): Work {
  const [, setChanges] = useState(0);
  const [work] = useState(() => new Work(lesson, () => setChanges((count) => count + 1)));
  const sync = async (): Promise<unknown> => (isShown || !work.isSaved) && work.sync();
  useEffect(() => void sync(), [isShown]);
  usePoll(sync, LOOK_EVERY_MS);
  return work;
}

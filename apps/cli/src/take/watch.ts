import { join } from "node:path";
import { messageOf, oneLine } from "@coursewright/contracts";
import { isSelfChecked, PATHS, progressIn } from "@coursewright/course/folder";
import type { Sandbox } from "@coursewright/exercises";
import { EXIT, type Exit } from "../exit.ts";
import { LEARN, say, sayLines, styled, typedPath } from "../terminal/print.ts";
import { readKeys } from "../terminal/read-keys.ts";
import { markdownLines } from "../terminal/show-markdown.ts";
import { showHints, takeHint } from "./hint.ts";
import { locateCourse, type Place, placeOf } from "./locate.ts";
import { readPage } from "./next.ts";
import { learnersSandbox, runTests } from "./run-tests.ts";
import { showResult } from "./show-result.ts";
import { watchFolder } from "./watch-folder.ts";

type Wish = "run" | "hint" | "lesson";

const KEYS: Record<string, Wish | undefined> = { r: "run", "\r": "run", h: "hint", l: "lesson" };
const QUIT: Record<string, Exit | undefined> = { q: EXIT.done, "\u0004": EXIT.done, "\u0003": EXIT.interrupted };

/** What was asked for while a run was under way. Ten saves in that time make one more run. */
class Wishes {
  readonly #waiting = new Set<Wish>();
  #wake = (): void => {};

  add(wish: Wish): void {
    this.#waiting.add(wish);
    this.#wake();
  }

  /** Undefined once `signal` has aborted. */
  async next(signal: AbortSignal): Promise<Wish | undefined> {
    signal.onabort = () => this.#wake();
    while (!signal.aborted) {
      const [wish] = this.#waiting;
      if (wish && this.#waiting.delete(wish)) return wish;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return undefined;
  }
}

/** Checks on every save, and goes on to the next exercise when one passes. */
export async function watch(first: Place, { verbose = false }: { verbose?: boolean }): Promise<Exit> {
  const sandbox = await learnersSandbox();
  const leaving = new AbortController();
  let wishes = new Wishes();
  const stopKeys = readKeys((key) => {
    const wish = KEYS[key];
    if (wish) wishes.add(wish);
    else if (key in QUIT) leaving.abort(QUIT[key]);
  });
  wishes.add("run");
  try {
    for (let place: Place | undefined = first; place; place = await moveOn(place)) {
      if (!(await untilPassed(place, { sandbox, wishes, verbose, signal: leaving.signal })))
        return leaving.signal.reason;
      wishes = new Wishes();
    }
    return EXIT.done;
  } finally {
    stopKeys();
  }
}

interface Watching {
  sandbox: Sandbox;
  wishes: Wishes;
  verbose: boolean;
  signal: AbortSignal;
}

/** False when the learner leaves first. */
async function untilPassed(place: Place, watching: Watching): Promise<boolean> {
  const { wishes, signal } = watching;
  const folder = join(place.lesson.folder, PATHS.exercise);
  const stop = watchFolder(folder, () => wishes.add("run"));
  say(`Watching ${typedPath(folder)}`);
  try {
    for (;;) {
      say(styled("dim", "Save to check, or press: h hint · r rerun · l lesson · q quit"));
      const wish = await wishes.next(signal);
      if (wish === undefined) return false;
      say();
      try {
        if (await grant(wish, place, watching)) return true;
      } catch (error) {
        if (signal.aborted) return false;
        // A file that is too large, or gone for a moment, is no reason to stop watching.
        say(styled("red", oneLine(messageOf(error))));
      }
    }
  } finally {
    stop();
  }
}

/** True when the exercise has passed. */
async function grant(wish: Wish, place: Place, { sandbox, verbose, signal }: Watching): Promise<boolean> {
  if (wish === "lesson") sayLines(markdownLines(await readPage(place)));
  if (wish === "hint") showHints(place, await takeHint(placeOf(await locateCourse(place.course.root), place.lesson)));
  if (wish !== "run") return false;
  say(styled("dim", "Checking…"));
  const checked = await runTests(place, async () => sandbox, signal);
  showResult(place, checked, verbose);
  return checked.result.outcome === "passed";
}

/** Says what comes after a passed exercise, and returns it if it can be watched. The build may have added lessons. */
async function moveOn({ course: { root }, lesson: passed, number }: Place): Promise<Place | undefined> {
  const course = await locateCourse(root);
  if (progressIn(passed, course.attempts).quizPassed === false) say(`Its quiz is still to do: ${LEARN} quiz ${number}`);
  const next = [...course.lessons.slice(number), ...course.lessons.slice(0, number)]
    .map((lesson) => placeOf(course, lesson))
    .find(({ lesson, progress }) => lesson.state === "pending" || progress.exercisePassed === false);
  if (!next) say(`Every exercise is passed. ${LEARN} status shows what is left.`);
  else if (next.lesson.state === "pending")
    say(
      `Lesson ${next.number} is not written yet. ${LEARN} resume shows the build, and ${LEARN} pull updates a shared course.`,
    );
  else if (isSelfChecked(next.lesson))
    say(`Lesson ${next.number} has no tests to watch. Next: ${LEARN} next ${next.number}`);
  else {
    say(styled("bold", `\nOn to lesson ${next.number}: ${oneLine(next.lesson.title)}. Press l to read it.`));
    return next;
  }
  return undefined;
}

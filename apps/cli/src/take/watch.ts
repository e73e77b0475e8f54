import { once } from "node:events";
import { basename } from "node:path";
import { messageOf, oneLine } from "@coursewright/contracts";
import type { Sandbox } from "@coursewright/isolation";
import { drillIn, exerciseAfter, isSelfChecked } from "@coursewright/learning";
import { watch as watchFiles } from "chokidar";
import { EXIT, type Exit } from "../exit.ts";
import { LEARN, say, sayLines, styled, typedPath } from "../terminal/print.ts";
import { readKeys } from "../terminal/read-keys.ts";
import { giveHint } from "./hint.ts";
import { type Place, placeNow, placeOf } from "./locate.ts";
import { isOnPrediction, predict } from "./predict.ts";
import { learnersSandbox, runTests } from "./run-tests.ts";
import { showResult } from "./show-result.ts";
import { pageOf } from "./step-page.ts";

type Wish = "run" | "hint" | "lesson";

const NOT_WORK = /^\.|^#|~$|^(node_modules|__pycache__|venv|target)$/;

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

/** Checks on every save, and shows the next step when one passes. */
export async function watch(first: Place, { verbose = false }: { verbose?: boolean }): Promise<Exit> {
  const sandbox = await learnersSandbox();
  const leaving = new AbortController();
  let wishes = new Wishes();
  const listen = (): (() => void) =>
    readKeys((key) => {
      const wish = KEYS[key];
      if (wish) wishes.add(wish);
      else if (key in QUIT) leaving.abort(QUIT[key]);
    });
  let stopKeys = listen();
  /** Keys are lines again while an answer is typed. */
  async function ask(place: Place): Promise<boolean> {
    stopKeys();
    const judged = await predict(place, undefined, say);
    stopKeys = listen();
    return judged?.passed === true;
  }
  wishes.add("run");
  try {
    for (let place: Place | undefined = first; place; place = await moveOn(place)) {
      if (place !== first && isOnPrediction(place)) wishes.add("run");
      if (!(await untilPassed(place, { sandbox, wishes, verbose, ask, signal: leaving.signal })))
        return leaving.signal.reason;
      wishes = new Wishes();
    }
    return EXIT.done;
  } finally {
    stopKeys();
  }
}

interface Watching {
  ask(place: Place): Promise<boolean>;
  sandbox: Sandbox;
  wishes: Wishes;
  verbose: boolean;
  signal: AbortSignal;
}

/** False when the learner leaves first. */
async function untilPassed(place: Place, watching: Watching): Promise<boolean> {
  const { wishes, signal } = watching;
  const page = await pageOf(place);
  const folder = page.folder ?? "";
  // Some mounts send no events, so it polls. An editor saves in several steps, so it waits for the last.
  const watcher = watchFiles(folder, {
    usePolling: true,
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) => path !== folder && NOT_WORK.test(basename(path)),
    awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 30 },
  }).on("all", () => wishes.add("run"));
  await once(watcher, "ready");
  watcher.on("error", (error) => say(styled("red", oneLine(messageOf(error)))));
  // Only now, so that no save of an answer to it is missed.
  if (page.step) sayLines([[], ...page.lines]);
  say(`Watching ${typedPath(folder)}`);
  try {
    for (;;) {
      say(
        styled(
          "dim",
          `${isOnPrediction(place) ? "Enter to answer" : "Save to check"}, or press: h hint · r rerun · l lesson · q quit`,
        ),
      );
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
    await watcher.close();
  }
}

/** True when the step has passed. */
async function grant(wish: Wish, known: Place, { sandbox, verbose, signal, ask }: Watching): Promise<boolean> {
  const place = await placeNow(known);
  if (wish === "lesson") sayLines((await pageOf(place)).lines);
  if (wish === "hint") await giveHint(place);
  if (wish !== "run") return false;
  if (isOnPrediction(place)) return ask(place);
  say(styled("dim", "Checking…"));
  const checked = await runTests(place, async () => sandbox, signal);
  showResult(place, checked, verbose);
  return checked.result.outcome === "passed";
}

/** Says what comes after a passed step, and returns it if it can be watched. The build may have added lessons. */
async function moveOn(before: Place): Promise<Place | undefined> {
  const now = await placeNow(before);
  const { course, lesson: passed, number, progress } = now;
  if (progress.step !== null) return now;
  if (drillIn(passed.id)) return undefined;
  if (progress.quizPassed === false) say(`Its quiz is still to do: ${LEARN} quiz ${number}`);
  const lesson = exerciseAfter(passed.id, course.lessons, course.log);
  const next = lesson && placeOf(course, lesson);
  if (!next) say(`Every exercise is passed. ${LEARN} status shows what is left.`);
  else if (next.lesson.state === "pending")
    say(
      `Lesson ${next.number} is not written yet. ${LEARN} resume shows the build, and ${LEARN} pull updates a shared course.`,
    );
  else if (isSelfChecked(next.lesson))
    say(`Lesson ${next.number} has no tests to watch. Next: ${LEARN} next ${next.number}`);
  else if ((await pageOf(next)).byHand)
    say(`Lesson ${next.number} is done by hand. Next: ${LEARN} next ${next.number}`);
  else {
    say(styled("bold", `\nOn to lesson ${next.number}: ${oneLine(next.lesson.title)}. Press l to read it.`));
    return next;
  }
  return undefined;
}

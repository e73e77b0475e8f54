import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../read/outline.ts";

export interface Clock {
  now(): number;
  sleep(ms: number, signal: AbortSignal | undefined): Promise<void>;
}

export const REAL_CLOCK: Clock = { now: () => Date.now(), sleep: (ms, signal) => sleep(ms, undefined, { signal }) };

/** How the reason begins when a site wants a longer pause than a build waits for. */
export const ASKED_TO_STAY_AWAY = "the site asked for no more requests";

/** Under the four requests a second that Read the Docs asks for. */
const PUBLIC_GAP_MS = 260;
const MAX_GAP_MS = 2000;
/** What is left of a widened gap after each good answer. */
const RECOVERY = 0.99;
const MAX_WAIT_MS = 120_000;
const MAX_HOLD_MS = 3_600_000;
const MAX_HOLDS_IN_A_ROW = 8;
const COOL_OFF_MS = 300_000;

/** When one origin may be asked again. */
export class Pace {
  readonly clock: Clock;
  #lastAt = Number.NEGATIVE_INFINITY;
  #heldUntil = 0;
  #gapMs = 0;
  #holdsInARow = 0;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  get isForgettable(): boolean {
    return this.clock.now() > this.#lastAt + MAX_HOLD_MS;
  }

  /** Waits until a request may start. A private host is not paced until it asks for that. */
  async turn(isPrivate: boolean, signal: AbortSignal | undefined): Promise<void> {
    const due = (): number =>
      Math.max(this.#heldUntil, this.#lastAt + Math.max(Math.floor(this.#gapMs), isPrivate ? 0 : PUBLIC_GAP_MS));
    for (let wait = due() - this.clock.now(); wait > 0; wait = due() - this.clock.now()) {
      if (wait > MAX_WAIT_MS) throw new Refusal(`${ASKED_TO_STAY_AWAY} for ${Math.ceil(wait / 60_000)} minutes`);
      await this.clock.sleep(wait, signal);
    }
    this.#lastAt = this.clock.now();
  }

  /** The site has had too many requests: all of them wait, and then come more slowly. */
  hold(waitMs: number): void {
    const now = this.clock.now();
    // The answers to requests that were already under way are the same complaint.
    if (now >= this.#heldUntil) {
      this.#gapMs = Math.min(MAX_GAP_MS, Math.max(PUBLIC_GAP_MS, this.#gapMs) * 1.5);
      this.#holdsInARow++;
    }
    const least = this.#holdsInARow >= MAX_HOLDS_IN_A_ROW ? COOL_OFF_MS : 0;
    this.#heldUntil = Math.max(this.#heldUntil, now + Math.min(MAX_HOLD_MS, Math.max(least, waitMs)));
  }

  answered(): void {
    this.#gapMs *= RECOVERY;
    this.#holdsInARow = 0;
  }
}

const paces = new Map<string, Pace>();

/** A site counts the requests of all the builds in this process, so they share one pace. */
export function paceOf(origin: string, clock: Clock): Pace {
  const known = paces.get(origin);
  if (known?.clock === clock) return known;
  for (const [name, pace] of paces) if (pace.isForgettable) paces.delete(name);
  const pace = new Pace(clock);
  paces.set(origin, pace);
  return pace;
}

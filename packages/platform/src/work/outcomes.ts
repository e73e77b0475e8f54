/** The job cannot go on until a person acts. The message says what to do, and the course is paused with it. */
export class Park extends Error {
  override readonly name = "Park";
}

/** A job that waits longer than this does so in the database, on no worker and off the bus. */
export const LONG_WAIT_MS = 5000;
const LEAST_POSTPONE_MS = 500;

/**
 * The job cannot go on yet, through no fault of its own. It gives up its slot, and runs again after `ms`, or when it is
 * woken, as by a stop or a resume.
 */
export class Postpone extends Error {
  override readonly name = "Postpone";
  readonly ms: number;

  constructor(reason: string, ms = 0) {
    super(reason);
    this.ms = Math.ceil(Math.max(ms, LEAST_POSTPONE_MS));
  }
}

/** Trying again would end the same way. The job becomes a dead letter, and the user sees the message. */
export class GiveUp extends Error {
  override readonly name = "GiveUp";
}

/** The event is about work that has a newer version, so it is dropped. */
export class Superseded extends Error {
  override readonly name = "Superseded";
}

import { UsageError } from "@coursewright/contracts";

/** A rule says no. `missing`: there is no such thing. `not-now`: something else must happen first. */
export class Refusal extends UsageError {
  readonly why: "invalid" | "missing" | "not-now";

  constructor(why: Refusal["why"], message: string) {
    super(message);
    this.why = why;
  }
}

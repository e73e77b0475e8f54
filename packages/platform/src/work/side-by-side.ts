import { Postpone } from "./outcomes.ts";

/**
 * Like `Promise.all`, but waits for every part before it throws. A job that ended at its first error would run again
 * while its other model calls were still in flight, and pay for them twice. One part's long wait hides neither another's
 * failure nor its shorter wait.
 */
export async function sideBySide<const Parts extends readonly Promise<unknown>[]>(
  parts: Parts,
): Promise<{ -readonly [Index in keyof Parts]: Awaited<Parts[Index]> }> {
  const failed = (await Promise.allSettled(parts)).filter((part) => part.status === "rejected");
  const waitOf = ({ reason }: PromiseRejectedResult): number => (reason instanceof Postpone ? reason.ms : 0);
  const [first] = failed.toSorted((a, b) => waitOf(a) - waitOf(b));
  if (first) throw first.reason;
  return Promise.all(parts);
}

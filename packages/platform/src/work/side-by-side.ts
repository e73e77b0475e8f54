/**
 * Like `Promise.all`, but waits for every part before it throws. A job that ended at its first error would run again
 * while its other model calls were still in flight, and pay for them twice.
 */
export async function sideBySide<const Parts extends readonly Promise<unknown>[]>(
  parts: Parts,
): Promise<{ -readonly [Index in keyof Parts]: Awaited<Parts[Index]> }> {
  await Promise.allSettled(parts);
  return Promise.all(parts);
}

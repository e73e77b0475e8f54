import { z } from "zod";

const tokens = z.int().nonnegative();

/** Tokens billed for one call. The four counts never overlap, and `output` includes thinking. */
export const Usage = z.object({ input: tokens, output: tokens, cacheRead: tokens, cacheWrite: tokens });
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** What each is likely to cost, in USD. */
export const Prices = z.object({ add: z.number(), practice: z.number(), feedback: z.number() });
export type Prices = z.infer<typeof Prices>;

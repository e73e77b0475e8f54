import { type Address, Gateway } from "./gateway.ts";

/** For work that a command can do without: a request that gets no answer is not sent again. */
export function askOnce(address: Address): Gateway {
  return new Gateway(address, () => Promise.reject(new Error("It does not answer.")));
}

/** Undefined if the work takes longer. */
export function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  const { promise: late, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => resolve(undefined), ms);
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

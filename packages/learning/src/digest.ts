import { createHash } from "node:crypto";

export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

/** The items in an order that comes from the seed and their own content, and from nothing else. */
export function drawOrder<Item>(items: Item[], seed: string): Item[] {
  return items
    .map((item) => ({ item, rank: digestOf([seed, item]) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
}

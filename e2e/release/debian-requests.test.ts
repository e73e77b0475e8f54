import { expect, test } from "vitest";
import { FRESH_REQUESTS, MANUALS, TUNING_REQUESTS } from "../../bench/docs-requests.ts";
import { measureRequests } from "../../bench/measure-requests.ts";

const measured = [];
for (const manual of Object.keys(MANUALS)) {
  measured.push(...(await measureRequests(manual, [...TUNING_REQUESTS, ...FRESH_REQUESTS])));
}

test.for([
  ["were used for tuning", TUNING_REQUESTS],
  ["were not", FRESH_REQUESTS],
])(
  "for the ten requests that %s, three quarters of the best passages are from the pages needed",
  ([name, requests]) => {
    const own = measured.filter(({ request }) => requests.some((each) => each.request === request));
    const pages = own.flatMap((each) => each.pages);
    const needed = own.reduce((sum, each) => sum + each.needed, 0);
    console.log(`Requests that ${name}: ${needed} of ${pages.length}`);

    expect(pages).toHaveLength(80);
    expect(needed).toBeGreaterThanOrEqual(60);
    // Each of these manuals has its pages as HTML, so any other format is a copy.
    expect(
      pages.filter((page) =>
        /(gen|book|mod)index|contents|^index|_modules|(?<!\.html)$/.test(page.replace("indexes", "")),
      ),
    ).toEqual([]);
  },
);

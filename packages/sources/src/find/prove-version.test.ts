import { describe, expect, onTestFinished, test } from "vitest";
import { type DocsRoute, jumpingClock, redirectTo, startDocsServer } from "../../../testkit/src/docs-server.ts";
import { createFetcher, type PackageDocs, proveVersion, type VersionQuestion } from "../index.ts";

interface Case extends Partial<Pick<VersionQuestion, "wanted" | "releasePages" | "subject">> {
  /** The first is the page that was read. */
  routes: Record<string, DocsRoute>;
  package?: Partial<PackageDocs>;
  isPrivate?: true;
}

const KETTLE: PackageDocs = {
  ecosystem: "npm",
  name: "kettle",
  candidates: ["/"],
  release: "3.1.4",
  releases: ["3.1.4", "3.0.0", "2.10.1", "2.9.0"],
  source: "npm view kettle",
};
const page = (title: string, text = "It boils."): string => `<title>${title}</title><h1>Guide</h1><p>${text}</p>`;
const PLAIN = page("Kettle");
const docsOf = (version: string): string => page(`Guide - Kettle ${version} documentation`);
const saying = (text: string): Case["routes"] => ({ "/docs/": PLAIN, "/": page("Kettle", text) });

async function prove({ routes, package: given, isPrivate, releasePages = [], ...rest }: Case): Promise<string | null> {
  const { url, host, close } = await startDocsServer({ routes });
  onTestFinished(close);
  const absolute = (address: string): string => new URL(address, url).href;
  const proof = await proveVersion({
    fetcher: createFetcher({ allowedHosts: [host], isPublicAddress: () => !isPrivate, clock: jumpingClock() }),
    subject: "Kettle",
    docs: Object.keys(routes).slice(0, 1).map(absolute),
    packages: given && [{ ...KETTLE, ...given, candidates: (given.candidates ?? KETTLE.candidates).map(absolute) }],
    releasePages: releasePages.map(absolute),
    ...rest,
  });
  return proof && `${proof.version} by ${proof.source.replace(url, "")}`;
}

describe("The version comes from memory, a stale copy, a preview or another product", () => {
  test.for<[string, Case, string]>([
    ["the package whose home the docs are", { routes: { "/docs/": PLAIN }, package: {} }, "3.1.4 by npm view kettle"],
    [
      "the package, when the docs are a patch behind",
      { routes: { "/en/stable/": docsOf("3.1.2") }, package: { candidates: ["/en/latest/index.html"] } },
      "3.1.4 by npm view kettle",
    ],
    [
      "the site's stable docs",
      { routes: { "/en/stable/": docsOf("3.1"), "/en/latest/": docsOf("3.2") } },
      "3.1 by /en/stable/",
    ],
    [
      "where the site's alias leads",
      { routes: { "/v3.1/": PLAIN, "/current/": redirectTo("/v3.1/") } },
      "3.1 by /v3.1/",
    ],
    ["where the site's root leads", { routes: { "/3/": docsOf("3.1.4"), "/": redirectTo("/3/") } }, "3.1.4 by /3/"],
    ["the home page", { routes: saying("Hello. The latest release is <b>v3.1.4</b>.") }, "3.1.4 by /"],
    [
      "a release page on the site",
      { routes: { "/docs/": PLAIN, "/get": page("Get it", "Latest version: Kettle 3.1.4") }, releasePages: ["/get"] },
      "3.1.4 by /get",
    ],
  ])("it is proved by %s", async ([, given, proof]) => {
    expect(await prove(given)).toBe(proof);
  });

  test.for<[string, Case]>([
    ["memory alone names it", { routes: { "/docs/": PLAIN }, wanted: "3.1.4" }],
    ["the docs are gone", { routes: { "/docs/": redirectTo("/gone") }, package: {} }],
    ["the docs' title is an older one's", { routes: { "/docs/": docsOf("2.9.0") }, package: {} }],
    ["the docs' folder is an older one's", { routes: { "/v2/": PLAIN }, package: {} }],
    ["old docs call themselves the latest", { routes: { "/v2/": page("Kettle", "The latest release is 2.9.") } }],
    ["the site is a private mirror", { routes: saying("The latest release is 2.9."), isPrivate: true }],
    [
      "the site is a copy of another",
      { routes: { "/stable/": `<link rel="canonical" href="https://kettle.test/">${docsOf("2.9")}` } },
    ],
    ["the docs are the next version's", { routes: { "/next/": PLAIN }, package: {} }],
    ["the latest docs are a development build", { routes: { "/latest/": docsOf("3.2.dev0") } }],
    ["the latest docs stand beside stable ones", { routes: { "/latest/": docsOf("3.2"), "/stable/": docsOf("3.1") } }],
    ["the site announces a beta", { routes: saying("The latest release is 4.0.0-beta.1.") }],
    ["the site announces a beta in words", { routes: saying("The latest release is 4.0 Beta 2.") }],
    ["the site names two", { routes: saying("The latest release is 3.1. The current version is 2.9.") }],
    ["a namesake lives elsewhere", { routes: { "/docs/": PLAIN }, package: { candidates: ["https://other.test/"] } }],
    ["a neighbour shares the host", { routes: { "/kettle/docs/": PLAIN }, package: { candidates: ["/urn/docs"] } }],
    ["a plugin shares the home page", { routes: { "/docs/": PLAIN }, package: { name: "kettle-cli" } }],
    ["the sentence is another product's", { routes: saying("Urn's latest release is 9.0.") }],
    ["the page is another product's", { routes: { "/docs/": PLAIN, "/": page("Urn", "The latest release is 9.0.") } }],
  ])("it is shown nowhere when %s", async ([, given]) => {
    expect(await prove(given)).toBeNull();
  });

  test("a release page on another site is not even fetched", async () => {
    const other = await startDocsServer({ routes: { "/": page("Kettle", "The latest release is 9.0.") } });
    onTestFinished(other.close);
    expect(await prove({ routes: { "/docs/": PLAIN }, releasePages: [other.url] })).toBeNull();
    expect(other.requests).toEqual([]);
  });

  test.for([
    ["3.1.4", undefined, "3.1.4"],
    ["2.9.0", undefined, undefined],
    ["2.9.0", "2", "2.9.0"],
    ["4.0.0-rc.1", "4", undefined],
  ] as const)("installed docs of %s, with %s wanted, prove %s", async ([version, wanted, proved]) => {
    const fetcher = createFetcher({ allowedHosts: [] });
    const docs = { name: "kettle", version };
    expect((await proveVersion({ fetcher, subject: "Kettle", docs, packages: [KETTLE], wanted }))?.version).toBe(
      proved,
    );
  });
});

test.for<[string, Case, string | null]>([
  ["its line's last release", { routes: { "/v2/": PLAIN }, package: {}, wanted: "2" }, "2.10.1 by npm view kettle"],
  ["the very one", { routes: { "/2.x/": PLAIN }, package: {}, wanted: "v2.9" }, "2.9.0 by npm view kettle"],
  ["the site's own number", { routes: { "/2.9/": docsOf("2.9.3") }, wanted: "2.9" }, "2.9.3 by /2.9/"],
  ["nothing if the docs are the current ones", { routes: { "/docs/": PLAIN }, package: {}, wanted: "2" }, null],
  ["nothing if it was never released", { routes: { "/v1/": PLAIN }, package: {}, wanted: "1" }, null],
])("a learner who asks for an older version gets %s", async ([, given, proof]) => {
  expect(await prove(given)).toBe(proof);
});

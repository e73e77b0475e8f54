import type { Page } from "@coursewright/contracts";
import { z } from "zod";
import type { Fetcher } from "../../fetch/fetcher.ts";
import { readPage } from "../../read/read-page.ts";
import { UnreadablePage } from "../../unreadable-page.ts";
import { asksForCurrent, folderFor } from "../version-name.ts";
import { fetchJson, type Host, listedSite } from "./host.ts";

const REGISTRY = "https://registry.terraform.io";
const ADDRESS = /^\/providers\/([\w-]+\/([\w-]+))(?:\/(latest|\d[\w.-]*))?(?=\/|$)/;

const Doc = z.object({
  id: z.string().regex(/^\d+$/),
  slug: z.string(),
  category: z.string(),
  subcategory: z.string().nullish(),
  language: z.string().default("hcl"),
});
type Doc = z.infer<typeof Doc>;
const Provider = z.object({ versions: z.array(z.string()).default([]), docs: z.array(Doc) });
const Content = z.object({ data: z.object({ attributes: z.object({ content: z.string() }) }) });

async function listing(url: URL, fetcher: Fetcher, named?: string): Promise<Map<string, Doc & { label: string }>> {
  const [, provider, name, inAddress = "latest"] = ADDRESS.exec(url.pathname) ?? [];
  const api = `${REGISTRY}/v1/providers/${provider}`;
  let version = named !== undefined && asksForCurrent(named) ? "latest" : inAddress;
  // A number that the provider lacks is one of Terraform itself.
  if (named !== undefined && !asksForCurrent(named) && inAddress === "latest") {
    version = folderFor(named, (await fetchJson(fetcher, api, Provider)).versions) ?? version;
  }
  const { docs } = await fetchJson(fetcher, version === "latest" ? api : `${api}/${version}`, Provider);
  const root = `${REGISTRY}/providers/${provider}/${version}/docs`;
  const rank = ({ category }: Doc): number => ["resources", "guides", "overview"].indexOf(category);
  return new Map(
    docs
      .filter(({ language }) => language === "hcl")
      .sort((a, b) => rank(b) - rank(a))
      .map((doc) => [
        new URL(doc.category === "overview" ? root : `${root}/${doc.category}/${doc.slug}`).href,
        { ...doc, label: `${name}_${doc.slug}` },
      ]),
  );
}

async function readDoc(url: URL, doc: Doc | undefined, fetcher: Fetcher): Promise<Page> {
  if (!doc) throw new UnreadablePage(url.href, "the server answered 404");
  const { content } = (await fetchJson(fetcher, `${REGISTRY}/v2/provider-docs/${doc.id}`, Content)).data.attributes;
  return readPage({ source: url.href, bytes: Buffer.from(content), contentType: "text/markdown" });
}

export const terraformRegistry: Host = {
  serves: (url) => url.origin === REGISTRY && ADDRESS.test(url.pathname),
  async open(start, fetcher, version) {
    const docs = await listing(start, fetcher, version);
    const known = [...docs].map(([href, { label }]) => ({ url: new URL(href), label }));
    return listedSite(known, [], (url) => readDoc(url, docs.get(url.href), fetcher));
  },
  read: async (url, fetcher) => readDoc(url, (await listing(url, fetcher)).get(url.origin + url.pathname), fetcher),
};

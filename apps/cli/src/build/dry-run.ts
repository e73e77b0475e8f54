import {
  countOf,
  Estimate,
  LIMITS,
  lessonsFor,
  oneLine,
  type Page,
  type SkippedPage,
  tooLittle,
  USUAL_PAGES,
  unreadLines,
} from "@coursewright/contracts";
import { defaultEngine } from "@coursewright/models";
import { wholeSetting } from "@coursewright/platform";
import { crawlDocs, createFetcher, indexPassages, readFiles } from "@coursewright/sources";
import { connect, remoteAddress } from "../client/connect.ts";
import { EXIT, type Exit } from "../exit.ts";
import { currentEnv } from "../local/settings.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, styled } from "../terminal/print.ts";
import { askPrices } from "./ask-prices.ts";
import { describeEstimate } from "./describe-cost.ts";
import { describeIncludes } from "./describe-folder.ts";
import { likelyRuntime, NO_RUNTIME } from "./likely-runtime.ts";
import type { Order } from "./read-order.ts";

const BEST_PASSAGES = 8;

/** Shows what a build would work from. It calls no model. */
export async function dryRun(order: Order, flags: JsonFlag & { yes?: boolean }): Promise<Exit> {
  await askPrices({ ...flags, ...order.body });
  const { pages, skipped } = await readAll(order);
  const best = indexPassages(pages).survey(order.body.request, BEST_PASSAGES);
  const includes = order.docs.flatMap(({ files }) => files?.includes ?? []);
  const lack = order.docs.length > 0 && tooLittle({ pages, skipped }, order.body.lessons ?? lessonsFor(null));
  const runtime = likelyRuntime(
    order.body.request,
    pages.flatMap(({ passages }) => passages.map(({ text }) => text)),
  );
  const estimate = await estimateFor(order);
  const exit = pages.length === 0 && order.docs.length > 0 ? EXIT.failed : EXIT.done;
  if (flags.json) {
    const read = pages.map(({ source, title, passages }) => ({ source, title, passages: passages.length }));
    printJson({ pages: read, skipped, includes, tooLittle: lack || null, passages: best, runtime, estimate });
    return exit;
  }

  if (order.docs.length === 0)
    say("No --docs are named. A build would ask the model where they are, and confirm that by fetching.");
  else {
    const count = pages.reduce((sum, { passages }) => sum + passages.length, 0);
    say(styled("bold", `Read ${countOf(pages.length, "page")}`), `, with ${countOf(count, "passage")}.`);
  }
  for (const line of unreadLines(skipped)) say(`  Not read: ${oneLine(line)}`);
  for (const line of includes.flatMap(describeIncludes)) say(line);
  if (lack) say(styled("yellow", oneLine(`A build would pause. ${lack}`)));
  if (best.length > 0) say(styled("bold", "The best passages for the request"));
  for (const { link, text } of best) say(`  ${oneLine(link)}\n    `, styled("dim", oneLine(text).slice(0, 160)));
  say(runtime ? `Likely runtime: ${runtime}.` : NO_RUNTIME);
  for (const line of describeEstimate(estimate)) say(line);
  say("No model was called. With --json, this lists every page.");
  return exit;
}

async function readAll({ docs, body }: Order): Promise<{ pages: Page[]; skipped: SkippedPage[] }> {
  const env = await currentEnv();
  const fetcher = createFetcher({ allowedHosts: docs.flatMap(({ place }) => URL.parse(place)?.host || []), env });
  const crawl = {
    fetcher,
    query: body.request,
    maxPages: wholeSetting(env, "LEARN_MAX_PAGES", LIMITS.pages) ?? USUAL_PAGES,
    version: body.docsVersion,
  };
  const read = await Promise.all(
    docs.map(({ place, files }) => (files ? readFiles(files, crawl) : crawlDocs(place, crawl))),
  );
  return {
    pages: read.flatMap(({ pages }) => pages),
    skipped: [...docs.flatMap(({ files }) => files?.skipped ?? []), ...read.flatMap(({ skipped }) => skipped)],
  };
}

/** With no engine set up, the estimate is for Gemini, which a build would ask a key for. */
async function estimateFor({ body }: Order): Promise<Estimate> {
  const env = await currentEnv();
  const engine = body.engine ?? (remoteAddress(env) ? undefined : (defaultEngine(env) ?? "gemini"));
  const gateway = await connect({ currentSettings: true });
  return gateway.post("/estimates", { ...body, engine: engine === "replay" ? "relay" : engine }, Estimate);
}

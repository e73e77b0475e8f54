import { isWeb } from "./format.ts";

const HISTORY =
  /(^|\/)(release(s|[-_]?notes)?|relnotes|change-?log|changes|whats-?new|news|blog)([-_][\d-]+)?(\/|\.\w+$|$)/i;
const ASKS_FOR_HISTORY = /\b(upgrad|release|changelog|what'?s new|new in|migrat\w+ (from|to))/i;
const INDEX = /(^|\/)(genindex[\w-]*|py-modindex|bookindex|sitemap|contents|toc)\.\w+$/i;
const FOR_LEARNERS = /tutorial|get(ting)?[-_ ]started|quick[-_ ]?start/i;

function pathOf(source: string): string {
  return isWeb(source) ? new URL(source).pathname : source;
}

/** Release notes name every feature and teach none, and an index only names them. */
export function teachesNothing(source: string, request: string): boolean {
  return INDEX.test(pathOf(source)) || (HISTORY.test(pathOf(source)) && !ASKS_FOR_HISTORY.test(request));
}

export function isForLearners(source: string): boolean {
  return FOR_LEARNERS.test(pathOf(source));
}

import { tokenize } from "./tokenize.ts";

/** What people say around the things that they want to learn. */
const FILLER = new Set(
  tokenize(
    `want learn teach need like would get good better new understand know use using help about basics me we our them this
    these some something into from m d ll ve too many more able`,
  ),
);
const BETWEEN_TOPICS = /[,;:!?()\n]|\.(?:\s|$)|\b(?:and|or|so|with|that|where|using)\b/i;

export function topicTerms(text: string): string[] {
  return [...new Set(tokenize(text))].filter((term) => !FILLER.has(term));
}

/** The things that a request names, each as its search terms. */
export function topicsOf(request: string): string[][] {
  return request
    .split(BETWEEN_TOPICS)
    .map(topicTerms)
    .filter((terms) => terms.length > 0);
}

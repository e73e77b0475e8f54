export * from "./collect.ts";
export { type Crawl, type CrawlOptions, crawlDocs } from "./crawl/crawl-docs.ts";
export { pagesNamedBy } from "./crawl/left-out.ts";
export { readPageAt } from "./crawl/open-site.ts";
export {
  type CachedPage,
  createFetcher,
  type FetchedPage,
  type Fetcher,
  type FetcherOptions,
  type PageCache,
} from "./fetch/fetcher.ts";
export { type ConfirmedDocs, type ConfirmOptions, confirmDocs } from "./find/confirm-docs.ts";
export { findPackageDocs, type PackageDocs, type PackageRef } from "./find/find-package-docs.ts";
export { proveVersion, type VersionQuestion } from "./find/prove-version.ts";
export { isInLine } from "./find/release-number.ts";
export { versionInTitles } from "./find/stated-version.ts";
export { isPackageOf } from "./find/subject-name.ts";
export { indexPassages, type PassageIndex } from "./index-passages.ts";
export { type ReadFiles, readFiles } from "./local/read-files.ts";
export { readUpload } from "./local/read-upload.ts";
export { pageMarkdown } from "./page-markdown.ts";
export { type RawPage, readPage } from "./read/read-page.ts";
export { openSearchServers, type SearchServers } from "./search/open-search-servers.ts";
export { UnreadablePage } from "./unreadable-page.ts";

import { posix } from "node:path";
import type { SkippedPage } from "@coursewright/contracts";
import { LANGUAGE_SEGMENT } from "../../crawl/scope.ts";
import { formatOfName } from "../../format.ts";
import { areAlike, besideShelf, type Shelf, shelvesOf } from "./shelves.ts";

const reason = "it is a translation";
const LIKE_A_LANGUAGE = /^[a-z]{2}([-_][a-z]{2,4})?$/i;
const HOLDS_TRANSLATIONS = /(^|\/)(i18n|l10n|locales?|translations?)\/$/i;
/** `guide.de.md` and `README_zh-CN.md`. */
const NAMED_BY_LANGUAGE = /^(.+(?=\.)|.*README)[._-]([a-z]{2}(?:[-_][a-z]{2,4})?)(\.\w+)$/i;

/**
 * The files that translate others, each with the entry that lists it. English is kept, else the pages that name no
 * language, else the language with most pages. A name alone is not enough: `cs` and `es` name subjects too.
 */
export function translationsIn(paths: string[]): Map<string, SkippedPage> {
  const found = new Map<string, SkippedPage>();
  for (const [parent, shelf] of shelvesOf(paths, (name) => LIKE_A_LANGUAGE.test(name))) {
    for (const name of translatedFolders(paths, parent, shelf)) {
      const entry = { source: `${parent}${name}/`, reason };
      for (const path of shelf.get(name) ?? [])
        if (!found.has(entry.source + path)) found.set(entry.source + path, entry);
    }
  }
  const all = new Set(paths);
  for (const path of paths.filter((each) => formatOfName(each) && !found.has(each))) {
    const [, stem, language = "", ending] = NAMED_BY_LANGUAGE.exec(path) ?? [];
    const original = [`${stem}${ending}`, `${stem}.en${ending}`].find((each) => all.has(each));
    if (LANGUAGE_SEGMENT.test(language) && !/^en/i.test(language) && original)
      found.set(path, { source: path, reason });
  }
  return found;
}

function translatedFolders(paths: string[], parent: string, shelf: Shelf): string[] {
  const filesOf = (name: string): string[] => shelf.get(name) ?? [];
  const names = [...shelf.keys()].sort((a, b) => filesOf(b).length - filesOf(a).length || (a < b ? -1 : 1));
  const english = names.find((name) => /^en\b/i.test(name) && filesOf(name).some(formatOfName));
  if (english) {
    const isTranslation = (name: string): boolean =>
      LANGUAGE_SEGMENT.test(name) || areAlike(filesOf(name), filesOf(english), { frontPages: true });
    return names.filter((name) => name !== english && isTranslation(name));
  }
  if (HOLDS_TRANSLATIONS.test(parent)) {
    const namesOf = (files: string[]): string[] => files.map((path) => posix.basename(path));
    const originals = namesOf(paths.filter((path) => !path.startsWith(parent)));
    const translated = names.filter((name) => areAlike(namesOf(filesOf(name)), originals, { frontPages: true }));
    if (translated.length > 0) return translated;
  }
  const languages = names.filter((name) => LANGUAGE_SEGMENT.test(name));
  const unnamed = languages.length > 0 ? besideShelf(paths, parent, shelf) : [];
  const ofUnnamed = languages.filter((name) => areAlike(filesOf(name), unnamed));
  if (ofUnnamed.length > 0) return ofUnnamed;
  return languages.slice(1).filter((name) => areAlike(filesOf(name), filesOf(languages[0] ?? "")));
}

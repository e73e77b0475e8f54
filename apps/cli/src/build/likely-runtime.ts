import { RUNTIMES } from "@coursewright/runtimes";

const NOT_A_PROGRAM = /^(sh|bash|shell|console|json|jsonc|ya?ml|toml|te?xt|diff|html|css|none|plaintext)$/;

export const NO_RUNTIME =
  "Exercises are checked by the real tool, if conda-forge has it. If it does not, you will check them yourself, against a checklist. The outline says which, before any lesson is paid for.";

/** A guess that needs no model, so that the learner hears of it before anything is spent. The plan decides. */
export function likelyRuntime(request: string, docs: string[]): string | null {
  // The one that is named first is the subject, as in "Terraform, and enough Git for it".
  const at = ({ signs }: (typeof RUNTIMES)[number]): number => request.search(signs.words);
  const [named] = RUNTIMES.filter((runtime) => at(runtime) >= 0).sort((a, b) => at(a) - at(b));
  if (named) return named.name;
  const languages = docs
    .flatMap((text) => [...text.matchAll(/^ *`{3,}(\w+)/gm)].map(([, language = ""]) => language.toLowerCase()))
    .filter((language) => !NOT_A_PROGRAM.test(language));
  const runtimes = languages.flatMap(
    (language) => RUNTIMES.find(({ signs }) => signs.fences?.test(language))?.name ?? [],
  );
  const [most] = [...Map.groupBy(runtimes, (name) => name)].sort(([, a], [, b]) => b.length - a.length);
  return most && runtimes.length > languages.length / 2 ? most[0] : null;
}

import { UsageError } from "@coursewright/contracts";

/** The name that robots.txt is read for. */
export const AGENT = "Coursewright";

/** Says what this is and, from `LEARN_CONTACT`, how a site's owner can reach whoever runs it. */
export function userAgent(env: NodeJS.ProcessEnv): string {
  const contact = env.LEARN_CONTACT?.trim();
  if (contact && !/^[!-'*-[\]-~]{3,200}$/.test(contact)) {
    throw new UsageError("LEARN_CONTACT must be one email address or URL, of at most 200 ASCII characters.");
  }
  return `${AGENT} (builds a course from docs for one request; obeys robots.txt and Retry-After${contact ? `; +${contact}` : ""})`;
}

/** Limits on what a caller may send. The gateway and the CLI enforce the same ones. */
export const LIMITS = {
  requestChars: 2000,
  answerChars: 2000,
  docs: 10,
  lessons: 30,
  packages: 10,
  pages: 10_000,
  skills: 50,
  skillChars: 50_000,
  capUsd: 10_000,
  budgetUsd: 1_000_000,
  members: 500,
  calls: 10_000,
  replyBytes: 1_000_000,
  uploadFiles: 5000,
  uploadBytes: 100_000_000,
} as const;

/** How many pages of one site are read, unless `LEARN_MAX_PAGES` says otherwise. */
export const USUAL_PAGES = 600;

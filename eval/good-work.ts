import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Brief, Lesson, Plan, Research } from "@coursewright/contracts";
import { collectDocs, readFiles } from "@coursewright/sources";
import { z } from "zod";

/** The research, plan and lessons of a course that passed review. */
export const GoodWork = z.object({
  brief: Brief,
  research: Research,
  plan: Plan,
  lessons: z.record(z.string(), Lesson),
});
export type GoodWork = z.infer<typeof GoodWork>;

export const WORK_FILE = join(import.meta.dirname, "fixtures/work.json");
const DOCS = join(import.meta.dirname, "../node_modules/fastify/docs");

/** The file holds no passage, since those are other people's words. They are read from the installed docs. */
export async function loadGoodWork(): Promise<GoodWork> {
  const work = GoodWork.parse(JSON.parse(await readFile(WORK_FILE, "utf8")));
  const { pages } = await readFiles(await collectDocs(DOCS));
  const byId = new Map(pages.flatMap(({ passages }) => passages).map((passage) => [passage.id, passage]));
  const passages = [...new Set(work.research.claims.flatMap((claim) => claim.passages))].map((id) => {
    const passage = byId.get(id);
    if (!passage) throw new Error(`Fastify's docs no longer hold the passage ${id}. See docs/figures.md.`);
    return passage;
  });
  return { ...work, research: { ...work.research, passages } };
}

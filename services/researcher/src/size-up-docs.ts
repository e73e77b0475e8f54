import { lessonsFor, tooLittle } from "@coursewright/contracts";
import { on, Park } from "@coursewright/platform";
import { fetcherFor } from "./library/fetcher-for.ts";
import { readDocs } from "./library/read-docs.ts";

const PAGES_A_LESSON = 3;

/** Reads only as much as shows that the docs can carry the course. If they cannot, it pauses with nothing spent. */
export const sizeUpDocs = on("docs.named", async (_, job) => {
  const { docs, request, docsVersion, lessons = lessonsFor(null) } = job.course.options;
  const wish = { query: request, version: docsVersion, fetcher: fetcherFor(job, docs) };
  const why =
    tooLittle(await readDocs(job, docs, { ...wish, sample: lessons * PAGES_A_LESSON }), lessons) &&
    tooLittle(await readDocs(job, docs, wish), lessons);
  if (why) throw new Park(why);
  job.publish("docs.sufficient", {});
});

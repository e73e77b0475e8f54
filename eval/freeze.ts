// Replays the demo, and keeps what its reviewer approved as the good work of the eval.
import { writeFile } from "node:fs/promises";
import { milestonesOf } from "@coursewright/contracts";
import { demoFrom } from "@coursewright/intake/demo";
import { artifactsOf } from "@coursewright/platform";
import { startStack } from "@coursewright/testkit/stack";
import { DEMO } from "../apps/cli/src/build/demo.ts";
import { type GoodWork, WORK_FILE } from "./good-work.ts";

const stack = await startStack({ env: { LEARN_SANDBOX: "auto" } });
try {
  const upload = ({ name, files }: { name: string; files: { path: string; bytes: Uint8Array }[] }): Promise<string> =>
    stack.upload(Object.fromEntries(files.map(({ path, bytes }) => [path, Buffer.from(bytes).toString()])), name);
  const { body, docs, recording } = await demoFrom(DEMO.recording).load();
  const id = await stack.submit({
    ...body,
    docs: await Promise.all(docs.map(upload)),
    recording: await upload(recording),
  });
  await (await stack.call("GET", `/v1/courses/${id}/events`)).text();

  const artifacts = artifactsOf(stack.bed.db, id);
  const work: GoodWork = {
    brief: await artifacts.need("brief"),
    research: { ...(await artifacts.need("vetted-research")), passages: [] },
    plan: (await artifacts.need("approved-plan")).plan,
    lessons: {},
  };
  // A later milestone cannot be judged apart from the ones before it, nor a lesson apart from its own research.
  const later = milestonesOf(work.plan).slice(1);
  const leftOut = [...later.map((each) => each.id), ...(await artifacts.latestByKey("vetted-research")).keys()];
  for (const [lessonId, { draft, problems }] of await artifacts.latestByKey("approved-lesson")) {
    const { lesson } = await artifacts.byId("lesson", draft);
    if (lesson && problems.length === 0 && !leftOut.includes(lessonId)) work.lessons[lessonId] = lesson;
  }
  await writeFile(WORK_FILE, `${JSON.stringify(work, null, 2)}\n`);
} finally {
  await stack.close();
}

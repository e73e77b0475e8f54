import { RecordedCall } from "@coursewright/contracts";
import { type Job, loadUpload } from "@coursewright/platform";
import { type Engine, EngineError } from "./engines/engine.ts";

/** The step's reply in the course's recording, if it has both. */
export async function recordedCall(job: Job, step: string): Promise<RecordedCall | undefined> {
  const { recording } = job.course.options;
  if (recording === undefined) return undefined;
  const [file] = (await loadUpload(job.db, recording, `${step}.json`)).files;
  try {
    return file && RecordedCall.parse(JSON.parse(Buffer.from(file.bytes).toString()));
  } catch {
    return undefined;
  }
}

export function replayEngine(job: Job): Engine {
  return async ({ step }) => {
    const call = await recordedCall(job, step);
    if (!call) throw new EngineError("rejected", `The recording has no reply for ${step}. Record this build again.`);
    return { text: call.text, stop: call.stop, detail: "replayed", usage: call.usage };
  };
}

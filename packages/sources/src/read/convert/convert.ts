import { Worker } from "node:worker_threads";
import { messageOf } from "@coursewright/contracts";
import pLimit from "p-limit";
import { MEGABYTE } from "../../format.ts";
import { Refusal } from "../outline.ts";
import type { Answer, Converters } from "./worker.ts";

const MAX_SECONDS = 60;
const MAX_MEMORY_MB = 400;
/** Pandoc takes a second to start, so a worker waits this long for the next file. */
const IDLE_MS = 10_000;

const twoAtATime = pLimit(2);
const idle = new Map<Worker, NodeJS.Timeout>();

/** A small file can unpack to gigabytes or loop for ever, and only a worker can be stopped in the middle of that. */
export async function convert<Format extends keyof Converters>(
  format: Format,
  input: Parameters<Converters[Format]>[0],
): Promise<Awaited<ReturnType<Converters[Format]>>> {
  return await twoAtATime(async () => {
    const worker = takeWorker();
    const before = await megabytesOf(worker);
    const { promise, resolve } = Promise.withResolvers<Answer & { isSpent?: true }>();
    const stop = (refusal: string): void => resolve({ refusal, isSpent: true });
    const onError = (error: unknown): void => stop(`its reader failed (${messageOf(error).slice(0, 200)})`);
    worker.once("message", resolve).once("error", onError).postMessage({ format, input });
    const deadline = setTimeout(stop, MAX_SECONDS * 1000, `it took over the limit of ${MAX_SECONDS} s`);
    const watch = setInterval(async () => {
      if ((await megabytesOf(worker)) - before > MAX_MEMORY_MB)
        stop(`it unpacks to over the limit of ${MAX_MEMORY_MB} MB`);
    }, 50);
    const answer = await promise;
    clearTimeout(deadline);
    clearInterval(watch);
    if (answer.isSpent || (await megabytesOf(worker)) > MAX_MEMORY_MB) await worker.terminate();
    else rest(worker.off("error", onError));
    if ("refusal" in answer) throw new Refusal(answer.refusal);
    return answer.converted as Awaited<ReturnType<Converters[Format]>>;
  });
}

function takeWorker(): Worker {
  const [worker = new Worker(new URL("./worker.ts", import.meta.url), { execArgv: [] })] = idle.keys();
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  worker.removeAllListeners("error").ref();
  return worker;
}

function rest(worker: Worker): void {
  const end = (): void => {
    idle.delete(worker);
    void worker.terminate();
  };
  worker.once("error", end).unref();
  idle.set(worker, setTimeout(end, IDLE_MS).unref());
}

/** A worker's own resource limits do not count buffers, which is where unpacked streams go. */
async function megabytesOf(worker: Worker): Promise<number> {
  const heap = await worker.getHeapStatistics().catch(() => undefined);
  return heap ? (heap.used_heap_size + heap.external_memory) / MEGABYTE : 0;
}

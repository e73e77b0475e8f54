import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { messageOf, ShellEvent, ShellInput, TerminalSize } from "@coursewright/contracts";
import { NO_SHELL_HERE, visitExercise } from "@coursewright/learning";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import type { LessonShell } from "../../learning/laptop.ts";
import { type Api, NoContent, operatorOnly } from "../api.ts";
import { Problem } from "../problem.ts";
import type { Learning } from "./learning.ts";
import { LESSON, params } from "./lessons.ts";

const Frames = z.unknown().meta({
  description: "Server-sent events. Each `data` is JSON of `x-event`'s shape.",
  "x-event": z.toJSONSchema(ShellEvent),
});

/** The token is the lock. This keeps a page of another site out even if it has got hold of one. */
async function sameOriginOnly({ headers }: FastifyRequest): Promise<void> {
  const isOwn = headers.origin === undefined || URL.parse(headers.origin)?.host === headers.host;
  if (!isOwn || !/^(same-origin|none)$/.test(String(headers["sec-fetch-site"] ?? "none"))) {
    throw new Problem(403, "A shell opens only from this server's own page.");
  }
}

const frameOf = (event: ShellEvent): string => `data: ${JSON.stringify(event)}\n\n`;

/** A laptop's shells. Each lasts as long as the answer to the request that opened it. A team's server has no such routes. */
export function shellRoutes(api: Api, { storeFor, laptop }: Learning): void {
  if (!laptop) return;
  const open = new Map<string, LessonShell>();
  const onRequest = [operatorOnly, sameOriginOnly];

  async function* frames(opening: Promise<LessonShell>, notes: Readable): AsyncGenerator<string> {
    const id = randomUUID();
    yield frameOf({});
    for await (const note of notes) yield frameOf({ note });
    try {
      const shell = await opening;
      open.set(id, shell);
      void shell.ended.finally(() => open.delete(id));
      for (const note of shell.greeting) yield frameOf({ note });
      yield frameOf({ id });
      for await (const bytes of shell.output) yield frameOf({ output: bytes.toString("base64") });
      yield frameOf({ ended: (await shell.ended) ?? "The shell has ended." });
    } catch (error) {
      yield frameOf({ ended: messageOf(error) });
    }
  }

  api.post(
    `${LESSON}/shell`,
    {
      onRequest,
      schema: {
        operationId: "openShell",
        summary: "Open the lesson's shell, and stream what it shows",
        params,
        body: TerminalSize,
        response: { 200: { content: { "text/event-stream": { schema: Frames } } } },
      },
    },
    async (request, reply) => {
      const gone = new Promise((resolve) => reply.raw.once("close", resolve));
      const store = await storeFor(request);
      await visitExercise(store, request.params.lesson);
      if (store.place === null) throw new Problem(409, NO_SHELL_HERE);
      const notes = new Readable({ objectMode: true, read() {} });
      const opening = laptop.openShell(store.place, request.params.lesson, request.body, (text) => notes.push(text));
      const opened = opening.catch(() => undefined);
      void opened.then(() => notes.push(null));
      void gone.then(async () => (await opened)?.close());
      return reply.type("text/event-stream").send(Readable.from(frames(opening, notes), { highWaterMark: 1 }));
    },
  );

  api.put(
    "/shells/:shell",
    {
      onRequest,
      schema: {
        operationId: "typeInShell",
        summary: "Type in an open shell, or give it a new size",
        params: z.object({ shell: z.uuid() }),
        body: ShellInput,
        response: { 204: NoContent },
      },
    },
    async ({ params: { shell: id }, body: { keys, size } }, reply) => {
      const shell = open.get(id);
      if (!shell) throw new Problem(404, "That shell is closed.");
      if (size) shell.resize(size);
      if (keys) shell.write(Buffer.from(keys));
      return reply.code(204).send();
    },
  );
}

import { randomInt } from "node:crypto";
import { once } from "node:events";
import { appendFile, readFile } from "node:fs/promises";
import { type IncomingMessage, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { z } from "zod";

const Call = z.object({
  method: z.string(),
  path: z.string(),
  /** Names and values in turn. */
  headers: z.array(z.string()),
  body: z.base64(),
});
export type Call = z.infer<typeof Call>;

const Entry = Call.extend({ seed: z.number() });
type Entry = z.infer<typeof Entry>;

export interface Reply {
  status: number;
  headers: string[];
  body: Buffer;
}

export type Account = (call: Call) => Promise<Reply>;

async function send(port: number, { method, path, headers, body }: Call): Promise<Reply> {
  const sent = request({ host: "127.0.0.1", port, method, path, headers, agent: false }).end(
    Buffer.from(body, "base64"),
  );
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  return { status: response.statusCode ?? 502, headers: response.rawHeaders, body: await buffer(response) };
}

async function play(port: number, entry: Entry): Promise<Reply> {
  const headers = ["Host", `localhost:${port}`, "Content-Length", "0"];
  await send(port, { method: "POST", path: `/moto-api/seed?a=${entry.seed}`, headers, body: "" });
  return send(port, entry);
}

/** A lab that was killed may have left half a line. */
export function entriesOf(journal: string): Entry[] {
  return journal.split("\n").flatMap((line) => {
    try {
      return [Entry.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

/**
 * Moto forgets everything when it ends, so each call is kept in `journal` and made again at the next start.
 * Calls take turns, each under a seed of its own, which gives every resource the id that it had before.
 * Reads are kept too: the first call to a service draws the ids of its default resources.
 */
export async function openAccount(motoPort: number, journal: string): Promise<Account> {
  for (const entry of entriesOf(await readFile(journal, "utf8").catch(() => ""))) await play(motoPort, entry);
  let turn: Promise<unknown> = Promise.resolve();
  return (call) => {
    const reply = turn.then(async () => {
      const entry = { ...call, seed: randomInt(2 ** 40) };
      const played = await play(motoPort, entry);
      await appendFile(journal, `\n${JSON.stringify(entry)}`, { mode: 0o600 });
      return played;
    });
    turn = reply.catch(() => {});
    return reply;
  };
}

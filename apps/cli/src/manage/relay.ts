import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS, RelayRequest, type Role, UsageError } from "@coursewright/contracts";
import { decodeSaved } from "@coursewright/course/folder";
import { z } from "zod";
import { connect } from "../client/connect.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, printJson, say, warn } from "../terminal/print.ts";

export async function relayNext({ role, wait, json }: JsonFlag & { role?: Role[]; wait?: boolean }): Promise<Exit> {
  const gateway = await connect();
  const lease = (): Promise<RelayRequest | null> =>
    gateway.post("/relay/next", { roles: role }, RelayRequest.nullable());
  const isUnderWay = async (): Promise<boolean> =>
    (await gateway.courses()).some(({ status }) => status === "building" || status === "waiting");
  let request = await lease();
  // Listing the courses costs far more than asking for a lease.
  for (let look = 0; !request && wait && (look % 10 > 0 || (await isUnderWay())); look++)
    request = await sleep(500).then(lease);

  if (json) printJson(request);
  else if (!request) warn(wait ? "No request is waiting, and no build is under way." : "No request is waiting.");
  else {
    say(`Request ${request.id} (${request.role}, ${request.step})\n\n${request.text}`);
    say(`Send the reply on standard input to: ${LEARN} relay answer ${request.id}`);
  }
  return EXIT.done;
}

export async function relayAnswer(id: string, { json }: JsonFlag): Promise<Exit> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.replyBytes)
      throw new UsageError(`The reply is over the limit of ${LIMITS.replyBytes / 1_000_000} MB.`);
    chunks.push(chunk);
  }
  const text = decodeSaved(Buffer.concat(chunks));
  if (text.trim() === "") throw new UsageError("The reply is empty. Send it on standard input.");
  await (await connect()).post(`/relay/${encodeURIComponent(id)}/answer`, { text }, z.null());
  if (json) printJson({ id, taken: true });
  else say("Taken. If it does not fit the schema, a new request will say why.");
  return EXIT.done;
}

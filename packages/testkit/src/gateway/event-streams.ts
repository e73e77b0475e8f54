import { CourseView, ProgressEvent } from "@coursewright/contracts";
import { createParser } from "eventsource-parser";
import { expect } from "vitest";
import { type Caller, newPerson, startAs, type Target } from "./caller.ts";

/** Connects, and hangs up after `most` events. Undefined is a 204, which tells a client that no more will come. */
async function listen(
  person: Caller,
  id: string,
  last: number | undefined,
  most: number,
): Promise<ProgressEvent[] | undefined> {
  const headers: Record<string, string> = last === undefined ? {} : { "last-event-id": String(last) };
  const { status, body } = await person.send("GET", `/v1/courses/${id}/events`, undefined, headers);
  if (status === 204) return undefined;
  expect(status).toBe(200);
  const events: ProgressEvent[] = [];
  const parser = createParser({
    onEvent(frame) {
      const event = ProgressEvent.parse(JSON.parse(frame.data));
      expect([frame.id, frame.event]).toEqual([String(event.id), event.name]);
      events.push(event);
    },
  });
  for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    parser.feed(chunk);
    if (events.length >= most) break;
  }
  return events.slice(0, most);
}

/** While lessons are written side by side, a client that keeps hanging up sees what one that stays sees. */
export async function resumesEventStreams(target: Target): Promise<void> {
  const person = await newPerson(target, "listener");
  const id = await startAs(person, { lessons: 3 });

  async function inPieces(): Promise<ProgressEvent[]> {
    const seen: ProgressEvent[] = [];
    for (let turn = 0; ; turn++) {
      const events = await listen(person, id, seen.at(-1)?.id, 1 + (turn % 3));
      if (!events) return seen;
      seen.push(...events);
      expect(new Set(seen.map((event) => event.id)).size, "no event comes twice").toBe(seen.length);
    }
  }
  const [pieces, live] = await Promise.all([inPieces(), listen(person, id, undefined, Infinity)]);
  const whole = (await listen(person, id, undefined, Infinity)) ?? [];

  const { lastEventId } = CourseView.parse(await person.json("GET", `/v1/courses/${id}`));
  expect(whole[0]?.name).toBe("course.requested");
  expect(whole.at(-1)).toMatchObject({ name: "course.ready", id: lastEventId });
  expect(whole.filter(({ name }) => name === "lesson.approved")).toHaveLength(3);
  expect(live).toEqual(whole);
  expect(pieces).toEqual(whole);
}

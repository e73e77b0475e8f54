import { Bill, CourseView } from "@coursewright/contracts";
import { type CourseFiles, unpackCourse } from "@coursewright/course";
import { createParser } from "eventsource-parser";

export interface GatewayClient {
  /** Posts when there is a body. Throws on a refusal. */
  send(path: string, body?: object): Promise<Response>;
  /** Passes on each event after `lastId` until the stream ends. It throws if the stream breaks. */
  listen(courseId: string, lastId: number, hear: (id: number) => void): Promise<void>;
  view(courseId: string): Promise<CourseView>;
  bill(courseId: string): Promise<Bill>;
  /** The course's folder, with its id taken out so that two courses can be compared. */
  files(courseId: string): Promise<CourseFiles>;
}

export function gatewayClient(url: string, token: string): GatewayClient {
  async function send(path: string, body?: object, more: Record<string, string> = {}): Promise<Response> {
    const response = await fetch(`${url}/v1${path}`, {
      headers: { ...more, authorization: `Bearer ${token}`, ...(body && { "content-type": "application/json" }) },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  }

  return {
    send,
    async listen(courseId, lastId, hear) {
      const { body } = await send(`/courses/${courseId}/events`, undefined, { "last-event-id": String(lastId) });
      const parser = createParser({ onEvent: ({ id }) => hear(Number(id)) });
      for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) parser.feed(chunk);
    },
    view: async (courseId) => CourseView.parse(await (await send(`/courses/${courseId}`)).json()),
    bill: async (courseId) => Bill.parse(await (await send(`/courses/${courseId}/cost`)).json()),
    async files(courseId) {
      const files = await unpackCourse(await (await send(`/courses/${courseId}/archive`)).bytes());
      return new Map([...files].map(([path, text]) => [path, text.replaceAll(courseId, "ID")]));
    },
  };
}

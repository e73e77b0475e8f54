import { CoursePage, OPERATOR, RelayRequest } from "@coursewright/contracts";
import { expect } from "vitest";
import { z } from "zod";
import { until } from "../platform/until.ts";
import {
  buildAs,
  type Caller,
  callerOf,
  newPerson,
  problemOf,
  startAs,
  type Target,
  uploadAs,
  WithId,
} from "./caller.ts";
import { bodyOf, type Operation, operationsOf, pathOf } from "./operations.ts";

/** All that a member may do. A new route is refused to them until it is listed here. */
const TAKING = [
  ...["getCourse", "streamEvents", "getCost", "getArchive", "listLessons", "getLesson", "takeHint", "takeSolution"],
  ...["recordSelfCheck", "gradeQuiz", "submitAttempt", "getProgress", "mergeProgress", "askTutor"],
  ...["getFiles", "saveFile", "startOver", "listVersions", "restoreVersion", "getAttemptForTutor"],
  ...[
    "checkPrediction",
    "skipLesson",
    "takeReference",
    "beginExam",
    "exportAnki",
    "getPrices",
    "addLesson",
    "askFeedback",
  ],
];
/** These are asked for with the ids of the owner's own. */
const PERSONAL = ["getAttempt", "cancelAttempt", "getTutorAnswer", "getAddition", "finishExam"];
/** The operator may do these to any course, and none shows what it holds. */
const GOVERNING = ["stopCourse", "deleteCourse"];

/** No route shows a person a course that is neither theirs nor shared, and none lets a member change one. */
export async function keepsCoursesPrivate(target: Target): Promise<void> {
  const owner = await newPerson(target, "owner");
  const member = await newPerson(target, "member");
  const former = await newPerson(target, "former");
  const stranger = await newPerson(target, "stranger");
  const id = await buildAs(owner);
  await owner.json("POST", `/v1/courses/${id}/members`, { names: [member.name, former.name] });
  await owner.json("DELETE", `/v1/courses/${id}/members/${former.name}`);

  const all = await operationsOf(target);
  const operations = all.filter(({ path }) => /^\/v1\/(courses|probes)\/\{id\}/.test(path));
  const values = { id, lesson: "u1-l1", name: former.name, attempt: "", question: "", addition: "", exam: "" };
  const send = (person: Caller, operation: Operation, named = values): Promise<Response> =>
    person.send(operation.method, pathOf(operation, named), bodyOf(operation));
  for (const [key, operationId] of [
    ["attempt", "submitAttempt"],
    ["question", "askTutor"],
    ["addition", "addLesson"],
    ["exam", "beginExam"],
  ] as const) {
    const operation = all.find((each) => each.operationId === operationId);
    values[key] = WithId.parse(operation && (await (await send(owner, operation)).json())).id;
  }

  // The operator's lists of courses and dead letters give ids.
  const lists = all.filter(({ method, path }) => method === "GET" && !/\{|dead-letters|server\/courses/.test(path));
  for (const outsider of [stranger, former, callerOf(target)]) {
    for (const operation of operations) {
      if (outsider.name === OPERATOR && GOVERNING.includes(operation.operationId ?? "")) continue;
      const what = `${outsider.name}: ${operation.name}`;
      expect(await problemOf(await send(outsider, operation), what), what).toBe("404 There is no such course.");
    }
    for (const list of lists) {
      expect(await (await outsider.send("GET", list.path)).text(), list.name).not.toContain(id);
    }
  }

  for (const operation of operations) {
    const { name, operationId = "" } = operation;
    const response = await send(member, operation);
    if (TAKING.includes(operationId)) await expectAsDescribed(operation, response);
    else if (PERSONAL.includes(operationId)) expect(await problemOf(response, name), name).toMatch(/^404 /);
    else expect(await problemOf(response, name), name).toMatch(/^403 .*Only its owner/);
  }
  for (const operation of operations.filter(({ method }) => method === "GET")) {
    const response = await send(owner, operation);
    expect(response.status, operation.name).toBe(200);
    await expectAsDescribed(operation, response);
  }
  const { courses } = CoursePage.parse(await member.json("GET", "/v1/courses"));
  expect(courses).toMatchObject([{ id, sharedBy: owner.name }]);

  await keepsUploadsAndRelayPrivate(owner, member);
  await owner.json("DELETE", `/v1/courses/${id}`);
}

/** The caller was let in, and what they got fits the OpenAPI document. */
async function expectAsDescribed({ name, responses }: Operation, response: Response): Promise<void> {
  const text = await response.text();
  if (!response.ok) return expect(`${response.status} ${text}`, name).toMatch(/^40[09] |^404 .*No such version/);
  if (response.status === 204) return expect(responses, name).toHaveProperty("204");
  const type = response.headers.get("content-type")?.split(";")[0] ?? "";
  const schema = responses[response.status]?.content?.[type]?.schema;
  expect(schema, `${name} gave ${response.status} ${type}`).toBeDefined();
  if (schema && type === "application/json") {
    expect(z.fromJSONSchema(schema).safeParse(JSON.parse(text)).error, name).toBeUndefined();
  }
}

async function keepsUploadsAndRelayPrivate(owner: Caller, member: Caller): Promise<void> {
  const refusal = async (method: string, path: string, body?: unknown): Promise<string> =>
    problemOf(await member.send(method, path, body), path);
  const upload = await uploadAs(owner);
  for (const use of [{ docs: [upload] }, { engine: "replay", recording: upload }]) {
    expect(await refusal("POST", "/v1/courses", { request: "x", ...use })).toMatch(/^400 There is no upload/);
  }
  expect(await refusal("DELETE", `/v1/uploads/${upload}`)).toMatch(/^404 /);
  expect(await member.json("GET", "/v1/uploads")).toEqual({ uploads: [], next: null });

  const courseId = await startAs(owner, { engine: "relay" });
  await owner.json("POST", `/v1/courses/${courseId}/members`, { names: [member.name] });
  const request = await until("a request is relayed", async () => {
    expect(await member.json("POST", "/v1/relay/next", { courseId })).toBeNull();
    return RelayRequest.nullable().parse(await owner.json("POST", "/v1/relay/next", { courseId })) ?? false;
  });
  expect(await refusal("POST", `/v1/relay/${request.id}/answer`, { text: "{}" })).toMatch(/^404 /);
  await owner.json("DELETE", `/v1/courses/${courseId}`);
}

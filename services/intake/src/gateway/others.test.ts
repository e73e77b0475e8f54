import { buildAs, callerOf, newPerson, startAs } from "@coursewright/testkit/gateway";
import { until } from "@coursewright/testkit/platform";
import { stackForFile, TOKEN } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { url } = await stackForFile();
const target = { url, token: TOKEN };
const operator = callerOf(target);

test("a member's unanswered courses hold nobody up, and the operator can list, stop and delete them", async () => {
  const mal = await newPerson(target, "mal", 0);
  const held = [];
  for (let n = 0; n < 9; n++) held.push(await startAs(mal, { engine: "relay", docs: [] }));
  await buildAs(await newPerson(target, "ada"));

  const listed = async () =>
    (await operator.json("GET", "/v1/server/courses")).courses.filter(({ owner }) => owner === mal.name);
  expect((await listed()).map(({ id }) => id)).toEqual(held.toSorted());
  expect((await mal.send("GET", "/v1/server/courses")).status).toBe(403);
  const stopped = await operator.json("POST", `/v1/courses/${held[0]}/stop`, {});
  expect(stopped).toMatchObject({ status: "paused", request: `A course of ${mal.name}` });
  await operator.json("DELETE", `/v1/courses/${held[1]}`);
  expect(await listed()).toHaveLength(8);

  await operator.json("DELETE", `/v1/tokens/${mal.name}`);
  await until("the revoked member has no job left", async () => (await listed()).every(({ jobs }) => jobs === 0));
});

test("an owner who switches a shared course to relay is never handed a member's question", async () => {
  const [owner, member] = [await newPerson(target, "owner"), await newPerson(target, "member")];
  const at = `/v1/courses/${await buildAs(owner)}`;
  await owner.json("POST", `${at}/members`, { names: [member.name] });
  await owner.json("POST", `${at}/resume`, { engine: "relay" });
  const { id } = await member.json("POST", `${at}/tutor`, { lessonId: "u1-l1", question: "Am I too slow?" });

  const state = await until("the question has an end", async () => {
    expect(await owner.json("POST", "/v1/relay/next", {})).toBeNull();
    const now = await member.json("GET", `${at}/tutor/${id}`);
    return now.status !== "pending" && now;
  });
  expect(state.reason).toContain("your question was not sent");
});

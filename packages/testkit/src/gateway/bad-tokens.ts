import { expect } from "vitest";
import { callerOf, newPerson, problemOf, type Target } from "./caller.ts";
import { bodyOf, operationsOf, pathOf } from "./operations.ts";

/** Every route under `/v1` refuses a missing, a wrong and a revoked token. It fails three sign-ins for each route. */
export async function refusesBadTokens(target: Target): Promise<void> {
  const gone = await newPerson(target, "gone");
  await gone.json("GET", "/v1/me");
  await callerOf(target).json("DELETE", `/v1/tokens/${gone.name}`);
  const wrong = callerOf({ ...target, token: `${target.token}x` });

  const operations = await operationsOf(target);
  expect(operations.map(({ name }) => name)).toEqual(expect.arrayContaining(["POST /v1/courses", "GET /v1/tokens"]));
  for (const operation of operations) {
    const { method, name } = operation;
    const [path, body] = [pathOf(operation), bodyOf(operation)];
    expect(await problemOf(await fetch(target.url + path, { method }), name), name).toMatch(/^401 Send a token/);
    expect(await problemOf(await wrong.send(method, path, body), name), name).toBe("401 That token is not valid.");
    expect(await problemOf(await gone.send(method, path, body), name), name).toMatch(/^401 That token was revoked/);
  }
}

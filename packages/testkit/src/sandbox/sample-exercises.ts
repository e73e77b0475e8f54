import type { Exercise, Toolchain } from "@coursewright/contracts";

export const plain: Toolchain = { runtime: "typescript", packages: {} };
export const withFastify: Toolchain = { runtime: "typescript", packages: { fastify: "5.12.10" } };

/** Two gaps in two files, with one test each. */
export const arithmetic: Exercise = {
  files: [
    {
      path: "src/add.ts",
      content: `export function add(a: number, b: number): number {
  // <gap add>
  return a + b;
  // </gap>
}
`,
    },
    {
      path: "src/double.ts",
      content: `export function double(n: number): number {
  // <gap double>
  return n * 2;
  // </gap>
}
`,
    },
  ],
  tests: [
    {
      path: "sums.test.ts",
      content: `import assert from "node:assert/strict";
import { test } from "node:test";
import { add } from "./src/add.ts";
import { double } from "./src/double.ts";

test("adds", () => assert.equal(add(2, 3), 5));
test("doubles", () => assert.equal(double(4), 8));
`,
    },
  ],
  gaps: [
    { name: "add", instruction: "Return the sum.", stub: "return 0;", wrong: [] },
    { name: "double", instruction: "Return twice the number.", stub: "return 0;", wrong: [] },
  ],
};

/** Three gaps in one file, with one test each. It needs `withFastify`. */
export const notesApi: Exercise = {
  files: [
    {
      path: "app.ts",
      content: `import Fastify, { type FastifyInstance } from "fastify";

export function buildApp(): FastifyInstance {
  const app = Fastify();
  // <gap list>
  app.get("/notes", async () => ["milk"]);
  // </gap>
  // <gap read>
  app.get<{ Params: { id: string } }>("/notes/:id", async (request) => ({ id: request.params.id }));
  // </gap>
  // <gap create>
  const body = { type: "object", required: ["text"] };
  app.post("/notes", { schema: { body } }, async (request, reply) => reply.code(201).send(request.body));
  // </gap>
  return app;
}
`,
    },
  ],
  tests: [
    {
      path: "app.test.ts",
      content: `import assert from "node:assert/strict";
import { test } from "node:test";
import { buildApp } from "./app.ts";

test("lists", async () => assert.deepEqual((await buildApp().inject("/notes")).json(), ["milk"]));
test("reads", async () => assert.deepEqual((await buildApp().inject("/notes/7")).json(), { id: "7" }));
test("creates", async () => {
  const app = buildApp();
  assert.equal((await app.inject({ method: "POST", url: "/notes", body: { text: "eggs" } })).statusCode, 201);
  assert.equal((await app.inject({ method: "POST", url: "/notes", body: {} })).statusCode, 400);
});
`,
    },
  ],
  gaps: [
    { name: "list", instruction: "List the notes.", stub: "", wrong: [] },
    { name: "read", instruction: "Give a note by its id.", stub: "", wrong: [] },
    { name: "create", instruction: "Accept a note that has a text.", stub: "", wrong: [] },
  ],
};

import { startDocsServer, tallyDocs } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { z } from "zod";

const front = `# Tally\n\nTally counts things. ${"With Tally, a count has a limit. ".repeat(8)}\n\n\`\`\`ts\ncount(1);\n\`\`\`\n\nSee [amber](amber.md).\n`;
const site = await startDocsServer({ routes: { "/docs/amber.md": tallyDocs()["amber.md"] } });
site.routes["/docs/"] = (_, response) => response.writeHead(200, { "content-type": "text/markdown" }).end(front);
const unlisted = await startDocsServer({ routes: { "/docs/index.md": front } });

const versions = ["1.4.0", "1.5.2", "2.1.0", "3.0.0-beta.1"].map((version) => [
  version,
  { name: "tally", version, homepage: `${site.url}/docs/` },
]);
const queries = [];
const search = (answer) => async (request, response) => {
  const server = new McpServer({ name: "stand-in", version: "1" });
  server.registerTool("search", { inputSchema: { query: z.string() } }, ({ query }) => {
    queries.push(query);
    return answer;
  });
  const transport = new StreamableHTTPServerTransport({});
  await server.connect(transport);
  await transport.handleRequest(request, response);
};
const services = await startDocsServer({
  routes: {
    "/tally": JSON.stringify({
      name: "tally",
      "dist-tags": { latest: "2.1.0" },
      versions: Object.fromEntries(versions),
    }),
    "/working": search({
      content: [{ type: "text", text: `Counting with amber ends at 999.\nURL: ${site.url}/docs/` }],
    }),
    "/spent": search({ isError: true, content: [{ type: "text", text: "Quota spent" }] }),
  },
});
vi.stubEnv("npm_config_registry", services.url);
vi.stubEnv("NPM_CONFIG_REGISTRY", services.url);
vi.stubEnv("npm_config_noproxy", "127.0.0.1");

const LEARN_SEARCH_SERVERS = JSON.stringify({
  working: { url: `${services.url}/working` },
  spent: { url: `${services.url}/spent` },
});
const { build, provider, steer } = await stackForFile({
  env: { LEARN_ALLOWED_HOSTS: site.host, LEARN_SEARCH_SERVERS },
});
afterAll(() => Promise.all([site, unlisted, services].map((server) => server.close())));
beforeEach(() => void queries.splice(0));

const propose = (more) => () => ({ docs: [], packages: [], releasePages: [], examGuide: null, ...more });
const withTally = (plan) => ({ ...plan, packages: ["tally"] });

test("from a topic alone: a wrong guess is turned down, package metadata finds the docs, and the registry proves the version", async () => {
  provider.script = {
    "find-docs": propose({
      docs: [`${site.url}/manual/`, `${unlisted.url}/docs/index.md`],
      packages: [{ ecosystem: "npm", name: "tally" }],
    }),
    intake: (sound) => ({ ...sound, version: "1.4" }),
    "plan/.*/write": withTally,
  };
  const course = await build({ docs: [] });

  expect(course.lessonFile(1)).toContain(`](${site.url}/docs/amber.md#limit`);
  expect(course.files.get("README.md")).toContain("Written for Tally 2.1.0, according to npm view tally.");
  expect(unlisted.requests).toEqual([]);
  expect(queries).toEqual([]);

  provider.reset();
  expect((await steer(course.id, "refresh")).files).toEqual(course.files);
  expect(provider.calls).toEqual([]);
});

test("a learner who asks for an older version gets its package, and no version is shown that the docs do not prove", async () => {
  provider.script = {
    "find-docs": propose({ packages: [{ ecosystem: "npm", name: "tally" }] }),
    intake: (sound) => ({ ...sound, version: "1" }),
    "plan/.*/write": withTally,
  };
  const course = await build({ request: "I want to learn Tally 1", docs: [] });

  expect(course.files.get("README.md")).toContain("The exercises use `tally` 1.5.2.");
  expect(course.files.get("README.md")).not.toContain("Written for");
});

test("a search result is a lead and never evidence, and a spent quota only turns that server off", async () => {
  provider.script = { "find-docs": propose({}) };
  const course = await build({ docs: [] });

  expect(course.lessonFile(1)).toContain("stops at 110.");
  expect(provider.requests.filter(({ input }) => input.includes("999"))).toEqual([]);
  expect(course.files.get("SOURCES.md")).toContain("The search server spent");
  expect(course.files.get("README.md")).not.toContain("Written for");
});

test("uploaded docs stay out of search queries and registries", async () => {
  services.requests.length = 0;
  expect((await build()).status).toBe("ready");
  expect(services.requests).toEqual([]);
});

test("when no docs are found, the build stops and says what was tried", async () => {
  provider.script = {
    "find-docs": propose({ docs: [`${site.url}/manual/`] }),
    intake: (sound) => ({ ...sound, subject: "Macrame" }),
  };
  const course = await build({ docs: [] });

  expect(course).toMatchObject({ status: "paused", reason: expect.stringMatching(/manual.*404.*--docs/) });
  expect(provider.steps(/outline/)).toEqual([]);
});

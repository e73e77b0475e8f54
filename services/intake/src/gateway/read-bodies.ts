import type { FastifyInstance } from "fastify";
import { Problem } from "./problem.ts";

const MAX_DEPTH = 64;
const MAX_VALUES = 500_000;

function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); quote !== -1; quote = json.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (json[before] === "\\") before--;
    if ((quote - before) % 2 === 1) return quote;
  }
  return json.length;
}

/** Looks before parsing, since a body within its size can still overflow the stack or fill the heap. */
function shapeProblem(json: string): Problem | undefined {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < json.length; at++) {
    const mark = json[at];
    if (mark === '"') at = endOfString(json, at);
    else if (mark === "]" || mark === "}") depth--;
    else if (mark === "[" || mark === "{" || mark === ",") {
      if (mark !== "," && ++depth > MAX_DEPTH) return new Problem(400, `The body is nested over ${MAX_DEPTH} deep.`);
      if (++values > MAX_VALUES) {
        return new Problem(413, `The body is over the limit of ${MAX_VALUES.toLocaleString("en-US")} JSON values.`);
      }
    }
  }
  return undefined;
}

/** Many clients name a type for every request, also for one with no body. */
export function readBodies(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser("error", "error");
  app.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, body, done) => {
    if (body === "" || request.is404) return done(null);
    const problem = shapeProblem(body);
    return problem ? done(problem) : parseJson(request, body, done);
  });
  app.addContentTypeParser<string>("text/plain", { parseAs: "string" }, (request, body, done) =>
    done(
      body !== "" && request.routeOptions.schema?.body ? new Problem(415, "The body must be application/json.") : null,
    ),
  );
}

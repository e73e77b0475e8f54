import type { FastifyReply, FastifyRequest, HTTPMethods } from "fastify";
import { Problem } from "./problem.ts";

const METHODS: HTTPMethods[] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

/** Tells a wrong method from a wrong path. */
export function noRoute({ server, url, method }: FastifyRequest, reply: FastifyReply): never {
  const allowed = METHODS.filter((each) => server.findRoute({ method: each, url }) !== null).join(", ");
  if (allowed === "") throw new Problem(404, "There is no such route.");
  reply.header("allow", allowed);
  throw new Problem(405, `This route takes ${allowed}, and not ${method}.`);
}

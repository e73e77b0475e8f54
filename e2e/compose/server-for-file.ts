import { afterAll, beforeAll, beforeEach } from "vitest";
import { type Outcome, outcomeOf, submit } from "./builds.ts";
import { linesOf } from "./start-compose.ts";
import { type Server, startServer } from "./start-server.ts";

/** One stack for a file's suites, which run in order, and a course that it built with nothing in its way. */
export async function serverForFile(): Promise<{ server: Server; undisturbed(): Outcome }> {
  const server = await startServer();
  afterAll(() => server.stop());

  beforeEach(({ onTestFailed }) => {
    const since = new Date().toISOString();
    onTestFailed(async () => {
      const logs = linesOf(await server.compose("logs", "--since", since));
      console.log(
        logs
          .filter((line) => !line.includes('"msg":"handled"'))
          .slice(-60)
          .map((line) => line.slice(0, 400))
          .join("\n"),
      );
    });
  });

  let undisturbed: Outcome;
  beforeAll(async () => {
    undisturbed = await outcomeOf(server, await submit(server));
  });

  return { server, undisturbed: () => undisturbed };
}

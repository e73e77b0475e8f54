import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Engine, EngineError } from "../engine.ts";
import { quoteSafely, redactSecrets } from "../redact-secrets.ts";
import { requestText } from "../request-text.ts";
import { setting } from "../settings.ts";
import { needsUser } from "../status-error.ts";
import { programEnv } from "./program-env.ts";
import { type ProgramResult, runProgram } from "./run-program.ts";

const BYTES_PER_TOKEN = 4;
const AT_A_LIMIT = /(hit|reached) your [\w -]{0,30}limit|usage limit|limit reached|out of extra usage|credit balance/i;
const SIGNED_OUT = /not (logged|signed) in|\b(log|sign) ?in\b|unauthori[sz]ed|invalid api key|quota/i;

export function commandEngine(env: NodeJS.ProcessEnv): Engine {
  const command = setting(env, "LEARN_MODEL_COMMAND");
  if (!command) {
    throw new EngineError(
      "needs-user",
      "No program is set. Put one in LEARN_MODEL_COMMAND that reads a request on standard input and prints the reply.",
    );
  }

  return async (request, signal) => {
    const input = requestText(request);
    const cwd = await mkdtemp(join(tmpdir(), "learn-model-"));
    const result = await runProgram({
      command,
      input,
      cwd,
      env: { ...programEnv(env, request), PWD: cwd },
      maxOutputBytes: request.maxOutputTokens * BYTES_PER_TOKEN,
      signal,
      // A folder that cannot be removed is no reason to lose a reply.
    }).finally(() => rm(cwd, { recursive: true, force: true }).catch(() => {}));

    const text = result.output.toString("utf8");
    // A script around an agent often loses its exit code.
    const saysOnlyThat = !text.includes("{") && AT_A_LIMIT.test(text);
    if ((result.exit !== 0 || saysOnlyThat) && !result.overflowed) throw programError(result, env);
    return {
      text: unfenced(text),
      stop: result.overflowed ? "length" : "done",
      detail: result.overflowed ? "output limit" : "exit 0",
      usage: {
        input: Math.ceil(Buffer.byteLength(input) / BYTES_PER_TOKEN),
        output: Math.ceil(result.output.length / BYTES_PER_TOKEN),
        cacheRead: 0,
        cacheWrite: 0,
      },
    };
  };
}

/** Agents write for a chat. JSON has no line break inside a string, so a fence that starts a line is never the reply's own. */
function unfenced(text: string): string {
  const [only, another] = text.matchAll(/^(`{3,})[^`\n]*\n(.*?)\n\1\s*$/gms);
  return only?.[2] !== undefined && !another ? only[2] : text;
}

function programError({ exit, complaint, output }: ProgramResult, env: NodeJS.ProcessEnv): EngineError {
  // Only the ends are read: agents echo the request first, and some complain on standard output.
  const ends = [complaint, output.toString("utf8")].map((text) =>
    redactSecrets(stripVTControlCharacters(text), env).trim().slice(-240),
  );
  const lasting = ends.find((end) => AT_A_LIMIT.test(end) || SIGNED_OUT.test(end));
  const said = quoteSafely(lasting ?? ends.find(Boolean) ?? "", env);
  if (exit === 126 || exit === 127) {
    const advice = "It runs in an empty folder, so name an executable program that is on PATH, or give its full path.";
    return needsUser("LEARN_MODEL_COMMAND could not be started", said, advice);
  }
  if (lasting) {
    const advice =
      "Sign in to that program, or wait until its limit resets. It is given a provider's API key only with --price.";
    return new EngineError("needs-user", `LEARN_MODEL_COMMAND cannot answer now: ${said}\n${advice}`, {
      maybeBilled: true,
    });
  }
  return new EngineError("transient", `LEARN_MODEL_COMMAND ended with ${exit}: ${said}`, { maybeBilled: true });
}

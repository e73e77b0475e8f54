import { type IsolationName, UsageError } from "@coursewright/contracts";
import type { Env } from "@coursewright/runtimes";
import { bubblewrapProblem, ubuntuRemedy } from "./bubblewrap/bubblewrap.ts";
import { dockerProblem, PATIENT_PING_MS } from "./docker/connect.ts";
import { macosProblem } from "./macos/macos.ts";

export type IsolationChoice = { isolation: IsolationName } | { isolation: null; reason: string; offersMacos?: boolean };

export const MACOS_SHARES_LOOPBACK =
  "It hides your files and the network, but not the programs that listen on this Mac's own loopback, such as a local database.";

const DOCKER_HINT = "Install or start Docker";
const BUBBLEWRAP_HINT = 'bubblewrap 0.8 or newer (such as with "apt install bubblewrap") and allow user namespaces';

/** Follows `LEARN_SANDBOX`. It never falls back to macOS's sandbox or to none: those are the user's choice to make. */
export async function chooseIsolation(env: Env): Promise<IsolationChoice> {
  const setting = env.LEARN_SANDBOX?.trim() || "auto";
  switch (setting) {
    case "off":
      return { isolation: null, reason: "LEARN_SANDBOX is off." };
    case "unisolated":
      return { isolation: "unisolated" };
    case "docker": {
      // With nothing to fall back on, giving up on a busy engine would pause the course.
      const problem = await dockerProblem(env, PATIENT_PING_MS);
      return problem ? { isolation: null, reason: `${problem} ${DOCKER_HINT}.` } : { isolation: "docker" };
    }
    case "bubblewrap": {
      const problem = await bubblewrapProblem(env);
      return problem
        ? { isolation: null, reason: `${problem} ${(await ubuntuRemedy(env)) ?? `Install ${BUBBLEWRAP_HINT}.`}` }
        : { isolation: "bubblewrap" };
    }
    case "macos": {
      const problem = macosProblem(env);
      return problem ? { isolation: null, reason: problem } : { isolation: "macos" };
    }
    case "auto": {
      const noDocker = await dockerProblem(env);
      if (!noDocker) return { isolation: "docker" };
      const noBubblewrap = await bubblewrapProblem(env);
      if (!noBubblewrap) return { isolation: "bubblewrap" };
      if (!macosProblem(env)) return { isolation: null, reason: `${noDocker} ${DOCKER_HINT}.`, offersMacos: true };
      const hint = (await ubuntuRemedy(env)) ?? `${DOCKER_HINT}, or install ${BUBBLEWRAP_HINT}.`;
      return { isolation: null, reason: `${noDocker} ${noBubblewrap} ${hint}` };
    }
    default: {
      const given = JSON.stringify(setting.slice(0, 40));
      throw new UsageError(`LEARN_SANDBOX is ${given}. Set it to auto, docker, bubblewrap, macos, unisolated or off.`);
    }
  }
}

import { type IsolationName, UsageError } from "@coursewright/contracts";
import { bubblewrapProblem } from "./isolation/bubblewrap/bubblewrap.ts";
import { dockerProblem, PATIENT_PING_MS } from "./isolation/docker/connect.ts";
import type { Env } from "./isolation/isolation.ts";

export type IsolationChoice = { isolation: IsolationName } | { isolation: null; reason: string };

const DOCKER_HINT = "Install or start Docker";
const BUBBLEWRAP_HINT = 'bubblewrap 0.8 or newer (such as with "apt install bubblewrap") and allow user namespaces';

/** Follows `LEARN_SANDBOX`. It never falls back to running unisolated: that is the user's choice to make. */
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
        ? { isolation: null, reason: `${problem} Install ${BUBBLEWRAP_HINT}.` }
        : { isolation: "bubblewrap" };
    }
    case "auto": {
      const noDocker = await dockerProblem(env);
      if (!noDocker) return { isolation: "docker" };
      const noBubblewrap = await bubblewrapProblem(env);
      if (!noBubblewrap) return { isolation: "bubblewrap" };
      const hint = process.platform === "linux" ? `${DOCKER_HINT}, or install ${BUBBLEWRAP_HINT}` : DOCKER_HINT;
      return { isolation: null, reason: `${noDocker} ${noBubblewrap} ${hint}.` };
    }
    default: {
      const given = JSON.stringify(setting.slice(0, 40));
      throw new UsageError(`LEARN_SANDBOX is ${given}. Set it to auto, docker, bubblewrap, unisolated or off.`);
    }
  }
}

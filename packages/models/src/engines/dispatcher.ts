import { proxySettings } from "@coursewright/contracts";
import { Agent, type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import { isLocalHost } from "./is-local-host.ts";

export const MAX_RESPONSE_BYTES: number = 8 * 1024 * 1024;

/** A model can take longer than the default 300 seconds to send its headers, so only the signal ends a call. */
const LIMITS = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_RESPONSE_BYTES, allowH2: false };
const direct = new Agent(LIMITS);

/**
 * Picks the way to each address: through the proxy, unless `NO_PROXY` names the host or it is local. A proxy cannot
 * reach this machine, and should not see what is meant for a private network.
 */
export function dispatchers(env: NodeJS.ProcessEnv): (url: URL) => Dispatcher {
  const settings = proxySettings(env);
  const factory = (origin: string | URL, options: object): Pool => new Pool(origin, { ...options, ...LIMITS });
  const proxied = settings ? new EnvHttpProxyAgent({ ...settings, factory }) : direct;
  return (url) => (isLocalHost(url) ? direct : proxied);
}

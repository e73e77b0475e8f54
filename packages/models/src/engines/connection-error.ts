import { messageOf } from "@coursewright/contracts";
import { EngineError } from "./engine.ts";
import { quoteSafely } from "./redact-secrets.ts";

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|UND_ERR_PRX_CONN)$/;
/** In undici's words, which have no code of their own. */
const PROXY_STATUS = /^Proxy (?:response|Authentication Required) \((\d{3})\)/;
const BAD_CERTIFICATE = /CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/;

/** A failure with no usable answer. It may have been billed unless the connection was provably never made. */
export function connectionError(provider: string, error: unknown, env: NodeJS.ProcessEnv): EngineError {
  const chain = causes(error);
  const said = quoteSafely(messageOf(chain.at(-1) ?? error), env);
  if (chain.some(({ code }) => BAD_CERTIFICATE.test(String(code)))) {
    return new EngineError(
      "needs-user",
      `The certificate of ${provider} is not trusted: ${said}\nIf your network inspects traffic, set NODE_EXTRA_CA_CERTS to its root certificate.`,
    );
  }
  const refusal = proxyStatus(chain);
  if (refusal !== undefined && refusal < 500) {
    return new EngineError(
      "needs-user",
      `The proxy refused the way to ${provider} with ${refusal}.\nPut your login in HTTPS_PROXY, as http://USER:PASSWORD@HOST:PORT, or name the host in NO_PROXY.`,
    );
  }
  if (neverConnected(error)) return new EngineError("transient", `Could not reach ${provider}: ${said}`);
  return new EngineError("transient", `The call to ${provider} broke off: ${said}`, { maybeBilled: true });
}

export function neverConnected(error: unknown): boolean {
  const chain = causes(error);
  const failed = chain.some(({ code, syscall }) => syscall === "connect" || NEVER_CONNECTED.test(String(code)));
  return failed || proxyStatus(chain) !== undefined;
}

/** What a proxy answered in place of passing the call on. */
function proxyStatus(chain: Error[]): number | undefined {
  return chain.map(({ message }) => Number(PROXY_STATUS.exec(message)?.[1])).find(Number.isInteger);
}

/** fetch and HTTP/2 wrap the socket's error, and a host with two addresses gives one for each. */
function causes(error: unknown, depth = 0): NodeJS.ErrnoException[] {
  if (!(error instanceof Error) || depth > 5) return [];
  const inner: unknown[] = error instanceof AggregateError ? error.errors : [error.cause];
  return [error, ...inner.flatMap((cause) => causes(cause, depth + 1))];
}

import { UsageError } from "./errors.ts";

/** All three are given, since undici takes any that is left out from the process's environment. */
export interface ProxySettings {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

/** Undefined when no proxy is set. As in curl, a name in lower case comes first, and the scheme may be left out. */
export function proxySettings(env: Record<string, string | undefined>): ProxySettings | undefined {
  const setting = (name: string): string => env[name.toLowerCase()]?.trim() || env[name]?.trim() || "";
  function address(name: string): string {
    const text = setting(name);
    if (text === "") return "";
    const url = text.includes("://") ? text.replace(/^socks5h:/, "socks5:") : `http://${text}`;
    if (/^(https?|socks5):/i.test(url) && URL.canParse(url)) return url;
    // The value may hold a password, so it is not repeated.
    throw new UsageError(`${name} must be a URL, such as http://proxy:3128.`);
  }
  const [httpProxy, httpsProxy] = [address("HTTP_PROXY"), address("HTTPS_PROXY")];
  return httpProxy || httpsProxy ? { httpProxy, httpsProxy, noProxy: setting("NO_PROXY") } : undefined;
}

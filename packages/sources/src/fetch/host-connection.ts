import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import type { ProxySettings } from "@coursewright/contracts";
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type Response } from "undici";
import { Refusal } from "../read/outline.ts";
import { isInternalName } from "./is-public-address.ts";

interface Rules {
  /** Whether the operator named this host, so that it may have a private address. */
  allowed: boolean;
  isPublic: (address: string) => boolean;
  proxy: ProxySettings | undefined;
}

/**
 * The connections to one origin. Its addresses are checked as each socket opens, so a changed DNS answer is seen. A
 * proxy opens its own sockets, so there the name is checked beforehand, and a certificate must prove who answers.
 */
export class HostConnection {
  /** True once the host has resolved to a private address that it was allowed to have. */
  isPrivate = false;
  readonly #url: URL;
  readonly #rules: Rules;
  readonly #agent: Dispatcher;
  #checkedName: Promise<Refusal | null> | undefined;

  constructor(url: URL, rules: Rules) {
    this.#url = url;
    this.#rules = rules;
    const connect = { lookup: this.#lookup };
    this.#agent = rules.proxy ? new EnvHttpProxyAgent({ ...rules.proxy, connect }) : new Agent({ connect });
  }

  async get(url: URL, headers: Record<string, string>, signal: AbortSignal): Promise<Response> {
    // Node looks up names only, so an address written in the URL is checked here.
    const literal = url.hostname.replace(/^\[|\]$/g, "");
    const refusal = isIP(literal) ? this.#check([literal]) : this.#rules.proxy && (await this.#checkName());
    if (refusal) throw refusal;
    const target = new URL(url);
    if (this.#rules.proxy?.httpProxy && !this.#rules.allowed && !isIP(literal)) target.protocol = "https:";
    try {
      return await fetch(target, { dispatcher: this.#agent, redirect: "manual", headers, signal });
    } catch (error) {
      throw error instanceof Error && error.cause instanceof Refusal ? error.cause : error;
    }
  }

  readonly #lookup: LookupFunction = (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true }, (error, addresses) => {
      const fault = error ?? this.#check(addresses.map(({ address }) => address));
      if (fault || options.all) callback(fault, addresses);
      else callback(null, addresses[0]?.address ?? "", addresses[0]?.family);
    });
  };

  /** Behind a proxy there is often no DNS for the internet, and then the name is all there is to go by. */
  #checkName(): Promise<Refusal | null> {
    const { hostname } = this.#url;
    this.#checkedName ??= new Promise((resolve) => {
      lookup(hostname, { all: true }, (error, addresses) => {
        if (error) resolve(isInternalName(hostname) ? this.#asPrivate() : null);
        else resolve(this.#check(addresses.map(({ address }) => address)));
      });
    });
    return this.#checkedName;
  }

  #check(addresses: string[]): Refusal | null {
    return addresses.every((address) => this.#rules.isPublic(address)) ? null : this.#asPrivate();
  }

  #asPrivate(): Refusal | null {
    if (!this.#rules.allowed) return new Refusal(`${this.#url.host} is a private address that was not allowed`);
    this.isPrivate = true;
    return null;
  }
}

import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** True only for an ordinary address on the internet. An IPv4 address written as IPv6 counts as the IPv4 one. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

/** True for a host name that only a private network can give a meaning. */
export function isInternalName(hostname: string): boolean {
  return /^[^.]*$|\.(local|localhost|localdomain|internal|intranet|corp|lan|home|arpa|svc)$/i.test(
    hostname.replace(/\.$/, ""),
  );
}

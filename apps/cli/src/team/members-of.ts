import { type Member, MemberPage } from "@coursewright/contracts";
import { allPages } from "../client/all-pages.ts";
import type { Gateway } from "../client/gateway.ts";

export async function membersOf(gateway: Gateway, courseId: string): Promise<Member[]> {
  return (await allPages(gateway, `/courses/${courseId}/members`, MemberPage)).flatMap(({ members }) => members);
}

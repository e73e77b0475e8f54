import type { ResumeRequest } from "@coursewright/contracts";
import type { Gateway } from "../client/gateway.ts";
import { type Docs, packagesAround, uploadDocs } from "./local-docs.ts";

/** What a course that had too little to teach from goes on with. Local docs are sent again, as they may have grown. */
export async function otherDocs(gateway: Gateway, docs: Docs[]): Promise<ResumeRequest> {
  return docs.length === 0
    ? {}
    : { docs: await uploadDocs(gateway, docs), docsPackage: (await packagesAround(docs))[0] };
}

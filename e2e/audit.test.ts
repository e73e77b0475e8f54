import { auditCases } from "./audit-cases.ts";

await auditCases("first");

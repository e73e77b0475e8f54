import type { Toolchain } from "@coursewright/contracts";
import { runtimeFor } from "@coursewright/runtimes";
import type { Session } from "./session.ts";

/** Runs one test that must pass and one that must fail. Undefined if both do. */
export async function probeFault(session: Session, { runtime }: Toolchain): Promise<string | undefined> {
  const { tests, diagnostics, outcome } = await session.test(runtimeFor(runtime).probe);
  if (tests.map(({ passed }) => passed).join() === "true,false") return undefined;
  const said = [...diagnostics, ...tests.map(({ message }) => message)].join(" ").trim();
  return `a trial exercise ended as ${outcome}${said && `: ${said.slice(0, 600)}`}`;
}

import type { Toolchain } from "@coursewright/contracts";
import type { Sandbox } from "@coursewright/isolation";
import { inSpan } from "@coursewright/platform";

/** Gives each install and each session a span. Neither holds any code or output. */
export function traceSandbox(sandbox: Sandbox): Sandbox {
  function traced<Result>(name: string, { runtime }: Toolchain, work: () => Promise<Result>): Promise<Result> {
    const attributes = { "coursewright.isolation": sandbox.isolation, "coursewright.runtime": runtime };
    return inSpan({ name: `sandbox ${name}`, kind: "internal", attributes }, work);
  }
  return {
    ...sandbox,
    prepare: (toolchain, signal) => traced("install", toolchain, () => sandbox.prepare(toolchain, signal)),
    session: (toolchain, use, signal) => traced("run", toolchain, () => sandbox.session(toolchain, use, signal)),
  };
}

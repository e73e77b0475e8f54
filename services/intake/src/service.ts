import { InterviewReply } from "@coursewright/contracts";
import { probeSchemas } from "@coursewright/models";
import type { Env, Service } from "@coursewright/platform";
import { endRefresh } from "./end-refresh.ts";
import { type GatewayOptions, gatewayOptions, startGateway } from "./gateway/start-gateway.ts";
import { hearAnswers, takeDocs, takeRequest } from "./interview.ts";

export { stopBuilds } from "./courses/stop-course.ts";

const probe = probeSchemas({ intake: { interview: InterviewReply } });

export function intakeService(env: Env, overrides: Partial<GatewayOptions> = {}): Service {
  const options = { ...gatewayOptions(env), ...overrides };
  return {
    name: "intake",
    slots: 8,
    handlers: [takeRequest, takeDocs, hearAnswers, endRefresh, probe],
    start: (platform) => startGateway(platform, options),
  };
}

import type { Role } from "@coursewright/contracts";
import type { Command } from "commander";
import { addCommand, runs } from "./add-command.ts";
import { addDeadLetters } from "./dead-letter-commands.ts";
import { type EngineFlags, type JsonFlag, roles, whole, withEngineFlags } from "./flags.ts";

export function addOperating(program: Command): void {
  runs<{ port?: number }>(
    program
      .command("serve")
      .description("run all seven services here, until Ctrl-C")
      .option("--port <n>", "the gateway's port; 0 takes a free one (default: 8080)", whole(0, 65_535)),
    async (_, flags) => (await import("../serve/serve.ts")).serve(flags),
  );
  runs<EngineFlags & JsonFlag & { live?: boolean; free?: boolean }>(
    withEngineFlags(addCommand(program, "doctor", "check the tools, the sandbox and the engine"))
      .option("--live", "also send each real schema to the engine once, for a few cents")
      .option("--free", "delete the kept tools and packages; each is fetched again when it is needed"),
    async (_, flags) => (await import("../manage/doctor.ts")).doctor(flags),
  );
  runs<JsonFlag, string>(
    addCommand(program, "read <url|path>", "print a page as the researcher sees it"),
    async (source, flags) => (await import("../manage/read.ts")).read(source, flags),
  );
  addDeadLetters(program);

  const relay = program.command("relay").description("answer a build's model calls from outside");
  runs<JsonFlag & { role?: Role[]; wait?: boolean }>(
    addCommand(relay, "next", "lease the oldest request and print it whole")
      .option("--role <role>", "only this role's; repeat it for more", roles)
      .option("--wait", "wait for one while a build is under way"),
    async (_, flags) => (await import("../manage/relay.ts")).relayNext(flags),
  );
  runs<JsonFlag, string>(addCommand(relay, "answer <id>", "take the reply from standard input"), async (id, flags) =>
    (await import("../manage/relay.ts")).relayAnswer(id, flags),
  );
}

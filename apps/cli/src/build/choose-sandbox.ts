import { UsageError } from "@coursewright/contracts";
import { MACOS_SHARES_LOOPBACK } from "@coursewright/isolation";
import { localSandbox, otherSettings, resolveSandbox, WITHOUT_SANDBOX } from "../local/sandbox-setting.ts";
import { currentEnv, saveSetting } from "../local/settings.ts";
import { askLine, hasTerminal } from "../terminal/ask-line.ts";
import { warn } from "../terminal/print.ts";

/** The Mac's own sandbox has its trial before anything is spent. */
async function requireProved(setting: string): Promise<void> {
  if (setting === "macos") await (await localSandbox(setting, await currentEnv())).requireUsable();
}

/** With neither Docker nor bubblewrap, the user chooses what happens to exercises, before anything is spent. */
export async function chooseSandbox({ mayAsk }: { mayAsk: boolean }): Promise<void> {
  const choice = await resolveSandbox(await currentEnv());
  if (choice.isolation !== null || choice.setting === "off") return requireProved(choice.setting);
  const problem = `There is no sandbox for the exercises. ${choice.reason}`;
  if (!mayAsk || !hasTerminal() || choice.setting !== "auto") {
    throw new UsageError(`${problem} ${otherSettings(choice)}, or LEARN_SANDBOX=off to leave exercises unverified.`);
  }
  warn(problem);
  const ways = [
    ...(choice.offersMacos ? [["macos", `Use the Mac's own sandbox. ${MACOS_SHARES_LOOPBACK}`]] : []),
    ["unisolated", "Run the model's code on this machine, with your own rights"],
    ["off", "Run nothing, and mark the exercises as unverified"],
  ];
  for (const [index, [, label]] of ways.entries()) warn(`  ${index + 1}. ${label}`);
  const answer = await askLine(`Choose ${ways.length > 2 ? "1, 2 or 3" : "1 or 2"}, or Enter to leave: `);
  const [setting] = ways[Number(answer) - 1] ?? [];
  if (!setting) throw new UsageError("Nothing was built.");
  await requireProved(setting);
  await saveSetting(WITHOUT_SANDBOX, setting);
}

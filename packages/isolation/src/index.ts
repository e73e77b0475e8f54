export { chooseIsolation, type IsolationChoice, MACOS_SHARES_LOOPBACK } from "./choose-isolation.ts";
export type { OnProgress } from "./install/progress.ts";
export { megabytes } from "./install/progress.ts";
export { openSandbox, type Sandbox, type SandboxOptions } from "./open-sandbox.ts";
export { probeFault } from "./probe.ts";
export type { Session } from "./session.ts";
export type { Shell, ShellOptions, TerminalSize } from "./shell/open-shell.ts";
export { clearState, stateFolder } from "./shell/state.ts";
export type { ToolVersion } from "./tool-versions.ts";

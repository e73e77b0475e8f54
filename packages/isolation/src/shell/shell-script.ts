import type { Toolchain } from "@coursewright/contracts";
import { runtimeFor, shellWord } from "@coursewright/runtimes";
import type { Places } from "../job-wrapper.ts";
import { preludeOf } from "../prelude.ts";

/** socat makes the terminal, inside the sandbox, so that nothing there ever holds the learner's own. */
export const SHELL_TOOLS = { bash: "", less: "", nano: "", socat: "", tmux: "" };

/** The shell's own files, which last for one visit. */
const OWN = `"\${TMPDIR%/jobs}/.shell"`;

/** `learn`, in the shell. It passes its words out, and the answer comes back through the terminal. */
const LEARN = `#!/bin/sh
printf '%s %s\\n' $$ "$*" >"$LEARN_SHELL/asked"
until [ -s "$LEARN_SHELL/done-$$" ]; do sleep 0.05; done
exit "$(cat "$LEARN_SHELL/done-$$")"`;

const PROFILE = String.raw`PS1='\[\e[1m\]\W\[\e[0m\] $ '
HISTFILE=$HOME/.bash_history
PROMPT_COMMAND='history -a'`;

/** Prints a line for each `learn` that is typed. */
export const LISTEN = `mkdir -p ${OWN} && cd ${OWN} && mkfifo asked && exec cat 0<>asked`;

export function answered(pid: string, code: number): string {
  return `echo ${code} >${OWN}/done-${pid}`;
}

export function resized({ rows, columns }: { rows: number; columns: number }): string {
  return `stty rows ${rows} cols ${columns} <"$(cat ${OWN}/tty)"`;
}

export function shellScript(
  toolchain: Toolchain,
  { exercise }: Places,
  size: { rows: number; columns: number },
): string {
  const { inShell = "", byHand } = runtimeFor(toolchain.runtime);
  const login = `#!/bin/sh
tty >"$LEARN_SHELL/tty"; stty sane rows ${size.rows} cols ${size.columns}
cd "$OLDPWD" && exec bash`;
  const write = (text: string, name: string): string => `printf '%s\\n' ${shellWord(text)} >"$LEARN_SHELL/${name}"`;
  return [
    `export LEARN_SHELL=${OWN}; mkdir -p "$LEARN_SHELL/bin"`,
    preludeOf(toolchain),
    inShell,
    exercise ? `cd ${shellWord(exercise)}` : byHand?.enter,
    `${write(LEARN, "bin/learn")}; ${write(login, "login")}; chmod +x "$LEARN_SHELL/bin/learn" "$LEARN_SHELL/login"`,
    `[ -f "$HOME/.bashrc" ] || printf '%s\\n' ${shellWord(PROFILE)} >"$HOME/.bashrc"`,
    `[ -f "$HOME/.tmux.conf" ] || echo 'set -g default-command bash' >"$HOME/.tmux.conf"`,
    'export PATH="$LEARN_SHELL/bin:$PATH" SHELL="$(command -v bash)" TERM=xterm-256color EDITOR=nano PAGER=less LESS=FRX; unset NO_COLOR',
    'cd "$LEARN_SHELL" && export OLDPWD && exec socat -d0 -t 0.1 STDIO EXEC:./login,pty,setsid,ctty,stderr',
  ].join("\n");
}

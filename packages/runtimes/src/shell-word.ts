export function shellWord(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Lines of a warm-up that leave a shell script on the PATH of every job. */
export function program(name: string, script: string): string {
  return `printf '#!/bin/sh\\n%s\\n' ${shellWord(script)} >"$WARM/bin/${name}" && chmod +x "$WARM/bin/${name}"`;
}

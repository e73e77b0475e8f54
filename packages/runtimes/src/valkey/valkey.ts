import { BY_COMMANDS, CHECKS_GUIDE, probeOf, SCRIPT_EXAMPLE } from "../command/by-commands.ts";
import type { Runtime } from "../runtime.ts";
import type { Server } from "../server.ts";
import { program } from "../shell-word.ts";

const CLIENT = 'exec "$TOOLS/bin/valkey-cli" -p "$REDIS_PORT" "$@"';

const server: Server = {
  tools: [{ name: "valkey-server", label: "Valkey" }],
  needs: { memoryMb: 256, processes: 16, diskMb: 64 },
  guide:
    "A Valkey server, which speaks Redis's protocol and has its core commands but no module, is running. It is empty at the start of each test file and example. `valkey-cli` and `redis-cli` reach it with no flag, and a program uses $REDIS_URL.",
  environment: "export REDIS_PORT=$((6379 + PORT_SHIFT))\nexport REDIS_URL=redis://127.0.0.1:$REDIS_PORT",
  warmUp: `${program("valkey-cli", CLIENT)}\n${program("redis-cli", CLIENT)}`,
  // Each write is in the log before it is answered, so a copy of the files holds it.
  start: `serve valkey-server --dir "$DATA" --bind 127.0.0.1 --port "$REDIS_PORT" --unixsocket "$RUN/valkey" --appendonly yes --appendfsync no --save ''
await sh -c '"$TOOLS/bin/valkey-cli" -s "$RUN/valkey" ping | grep -q "PONG\\|NOAUTH"'`,
  stopSignal: "TERM",
};

export const valkey: Runtime = {
  ...BY_COMMANDS,
  name: "valkey",
  label: "Valkey",
  purpose:
    "A real Valkey server, for Redis too, with its command line: data types, expiry, transactions, streams and Lua. The learner works by hand on prepared data, or writes scripts. It takes no packages.",
  signs: { words: /\b(redis|valkey)\b/i, fences: /^redis/ },
  server,
  guide: [...CHECKS_GUIDE, "Check a time to live as a range, and never sleep through one.", SCRIPT_EXAMPLE].join("\n"),
  probe: probeOf("1", "valkey-cli incr count"),
};

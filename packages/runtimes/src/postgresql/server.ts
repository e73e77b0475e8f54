import type { Server } from "../server.ts";
import { program } from "../shell-word.ts";

/** With no checkpoint under way, a copy of a running server's files recovers as it would from a crash. */
const SETTINGS = `fsync = off
checkpoint_timeout = 1d
autovacuum = off
shared_buffers = 32MB
dynamic_shared_memory_type = mmap
max_connections = 30
jit = off
timezone = 'UTC'
listen_addresses = '127.0.0.1'`;

const SQL = `[ "$1" = -f ] || set -- -c "$@"
exec psql -XAtq -v ON_ERROR_STOP=1 "$@"`;

/** A psql that outlives the command, behind a pipe. A mark in its output follows each piece of SQL. */
const SESSION = String.raw`at=$TMPDIR/session-$1
if mkdir "$at" 2>/dev/null; then
  mkfifo "$at/in" && : >"$at/sent" && : >"$at/out" && echo 0 >"$at/seen"
  PGAPPNAME=session-$1 psql -XAtq <>"$at/in" >>"$at/out" 2>&1 &
fi
[ $# -lt 2 ] || { echo >>"$at/sent"; printf '%s\n;\n%s\n' "$2" '\echo @@' >"$at/in"; }
blocked="SELECT 'waiting' FROM pg_stat_activity WHERE application_name = 'session-$1' AND pg_blocking_pids(pid) <> '{}'"
state=
until [ "$(grep -c '^@@$' "$at/out")" -ge "$(wc -l <"$at/sent")" ] || { state=$(sql "$blocked"); [ -n "$state" ]; }; do sleep 0.01; done
cp "$at/out" "$at/now"
tail -n "+$(($(cat "$at/seen") + 1))" "$at/now" | grep -v '^@@$'
wc -l <"$at/now" >"$at/seen"
[ -z "$state" ] || echo "$state"`;

export const server: Server = {
  tools: [{ name: "postgresql", label: "PostgreSQL" }],
  needs: { memoryMb: 512, processes: 64, diskMb: 512 },
  guide:
    "A PostgreSQL server is running, and is empty at the start of each test file and example. `psql` reaches it with no flag, as the superuser postgres. A program uses $DATABASE_URL, or PGHOST, PGPORT, PGUSER and PGDATABASE. Autovacuum is off, so run ANALYZE where a plan matters.",
  environment: `export PGHOST=$RUN PGPORT=$((5432 + PORT_SHIFT)) PGUSER=postgres PGDATABASE=postgres
export DATABASE_URL=postgresql://postgres@127.0.0.1:$PGPORT/postgres`,
  warmUp: `initdb -D "$DATA" -U postgres -A trust -E UTF8 --locale=C --no-sync --wal-segsize=1
cat >>"$DATA/postgresql.conf" <<'END'
${SETTINGS}
END
${program("sql", SQL)}
${program("session", SESSION)}`,
  start: `rm -f "$DATA/postmaster.pid"
serve postgres -D "$DATA" -k "$RUN"
await grep -qs ^ready "$DATA/postmaster.pid"`,
  stopSignal: "INT",
};

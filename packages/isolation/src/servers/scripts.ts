import type { Server } from "@coursewright/runtimes";

/** A program that has ended says why in its log. */
const FUNCTIONS = `mkdir -p "$RUN"
serve() { "$@" >>"$RUN/$NAME.log" 2>&1 </dev/null & echo $! >>"$RUN/$NAME.pids"; }
await() {
  until "$@" >/dev/null 2>&1; do
    for pid in $(cat "$RUN/$NAME.pids"); do kill -0 "$pid" 2>/dev/null || { tail -n 8 "$RUN/$NAME.log"; exit 1; }; done
    sleep 0.01
  done
}
halt() {
  for pid in $(cat "$RUN/$NAME.pids" 2>/dev/null); do
    kill -s "$1" "$pid" 2>/dev/null || continue
    tries=0
    while kill -0 "$pid" 2>/dev/null && [ $((tries += 1)) -lt 500 ]; do sleep 0.01; done
  done
  rm -f "$RUN/$NAME.pids"
}`;

const SEED = `mkdir -p "\${DATA%/*}" && cp -R "$WARM/$NAME" "$DATA.new" && chmod 700 "$DATA.new" && mv "$DATA.new" "$DATA"`;

function forServer({ tools: [{ name }] }: Server, script: string, folder = `\${HOME%/*}/servers`): string {
  return `NAME=${name} DATA="${folder}/${name}"\n${FUNCTIONS}\n${script}`;
}

function forEach(servers: Server[], script: (server: Server) => string): string {
  return servers.map((server) => `(set -e\n${forServer(server, script(server))}\n)\n[ $? = 0 ] || exit 1`).join("\n");
}

export function warmServer(server: Server): string {
  return forServer(server, `mkdir "$DATA"\n${server.warmUp}\nhalt ${server.stopSignal}`, "$WARM");
}

/** On the data that is there, or else on a copy of what the warm-up left. */
export function startServers(servers: Server[]): string {
  return forEach(servers, ({ start }) => `[ -d "$DATA" ] || { rm -rf "$DATA.new"; ${SEED}; }\n${start}`);
}

export function resetServers(servers: Server[]): string {
  return forEach(
    servers,
    ({ reset, start, stopSignal }) => reset ?? `halt ${stopSignal}\nrm -rf "$DATA"\n${SEED}\n${start}`,
  );
}

export function stopServers(servers: Server[]): string {
  return forEach(servers, ({ stopSignal }) => `halt ${stopSignal}`);
}

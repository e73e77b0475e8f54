#!/bin/sh
# Runs the service that the first argument names, `health`, or any other command. None of them runs as root.
set -eu

socket=/var/run/docker.sock

if [ $# -eq 0 ]; then
  echo "Name a service: intake, researcher, curriculum, teacher, reviewer, sandbox or meter." >&2
  exit 2
fi

# The socket's group differs from host to host, so the sandbox starts as root only to join it.
if [ "$(id -u)" = 0 ]; then
  groups=--clear-groups
  if [ -S "$socket" ]; then groups=--groups=$(stat -c %g "$socket"); fi
  exec setpriv --reuid=node --regid=node "$groups" sh "$0" "$@"
fi

# The image has no curl, and on a busy host starting Node for each check takes longer than the check may.
if [ "$1" = health ]; then
  exec bash -c 'exec 3<>"/dev/tcp/127.0.0.1/$LEARN_HEALTH_PORT" && printf "GET / HTTP/1.0\r\n\r\n" >&3 &&
    read -r _ status _ <&3 && [ "$status" = 200 ]'
fi

main=/app/services/$1/src/main.ts
[ -f "$main" ] || exec "$@"

if [ -z "${DATABASE_URL-}" ] && [ -f /secrets/postgres ]; then
  DATABASE_URL=postgres://learn:$(cat /secrets/postgres)@postgres:5432/learn
fi
if [ -z "${NATS_URL-}" ] && [ -f /secrets/nats ]; then
  NATS_URL=nats://learn:$(cat /secrets/nats)@nats:4222
fi
export DATABASE_URL NATS_URL

if [ -n "${LEARN_PUBLISHED_URL-}" ]; then
  # Several gateways share a range of ports, and any of them will do.
  echo "The gateway's address: LEARN_URL=$(echo "$LEARN_PUBLISHED_URL" | sed 's/-[0-9]*$//')" >&2
  [ -n "${LEARN_TOKEN-}" ] || echo "Its token is shown at the first start only. To replace it, set LEARN_TOKEN." >&2
fi
exec node "$main"

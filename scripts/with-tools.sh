#!/bin/sh
# Sets up what is missing, then runs a command with the tools and the packages' programs on PATH.

if [ $# -eq 0 ]; then
  echo "Usage: sh scripts/with-tools.sh COMMAND..." >&2
  exit 2
fi

learn_root=$(CDPATH='' cd -P -- "$(dirname -- "$0")/.." && pwd) || exit 1
learn_retry=yes
learn_parts='node packages servers'
learn_tools=$learn_root/.tools
. "$learn_root/scripts/setup/use-tools.sh"

PATH=$learn_root/.tools/bin:$learn_root/node_modules/.bin:${PATH#*:}
export TURBO_TELEMETRY_DISABLED=1
exec "$@"

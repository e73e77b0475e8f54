# Sets up whatever is not ready. Usage: sh main.sh ROOT TOOLS PARTS RETRY, which use-tools.sh explains.
# Each part is marked ready as its last step, so a set-up that is killed leaves nothing that looks finished.

set -u
learn_root=$1
learn_tools=$2
learn_parts=$3
learn_retry=$4
tools=$learn_tools
scratch=$tools/scratch
system=$(uname -s)

. "$learn_root/scripts/setup/ready.sh"
. "$learn_root/scripts/setup/report.sh"
. "$learn_root/scripts/setup/lock.sh"
. "$learn_root/scripts/setup/programs.sh"
. "$learn_root/scripts/setup/from-apt.sh"
. "$learn_root/scripts/setup/from-brew.sh"
. "$learn_root/scripts/setup/from-conda.sh"
. "$learn_root/scripts/setup/from-release.sh"
. "$learn_root/scripts/setup/node.sh"
. "$learn_root/scripts/setup/packages.sh"
. "$learn_root/scripts/setup/nats-server.sh"
. "$learn_root/scripts/setup/bwrap.sh"

case $system in
  MINGW* | MSYS* | CYGWIN* | Windows*) fail "On Windows, run this inside WSL, or use \`docker compose up\`." ;;
esac
case $tools in
  *:*) fail "PATH cannot hold a folder with a colon in its name. Move ${tools%/*} to one without." ;;
esac
if needs packages; then
  remedy="Run this as the folder's owner, or in a clone of your own."
else
  remedy="Set LEARN_HOME to a folder that you can write to."
  # LEARN_HOME will hold a token and maybe a key, so only its owner may enter.
  (umask 077 && mkdir -p "${tools%/*}" 2>/dev/null)
fi
if ! mkdir -p "$tools/bin" "$tools/fallback" "$tools/logs" 2>/dev/null || ! [ -w "$tools" ]; then
  fail "Cannot write to $tools. $remedy"
fi

take_lock
rm -rf "$scratch"
mkdir "$scratch" || exit 1

set_up_servers() {
  nats_ready || logged nats-server set_up_nats
  bwrap_ready || logged bwrap set_up_bwrap
}

set_up_runtime() {
  node_ready || { logged packages install_packages_early | logged node set_up_node; } || return
  packages_ready || logged packages set_up_packages
}

# The parts of a pipeline run side by side, and unlike background jobs, they all stop on Ctrl-C.
set_up_servers | set_up_runtime
status=$?
rm -rf "$scratch"
exit "$status"

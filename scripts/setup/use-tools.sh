# Runs the set-up if anything is missing, then puts the tools on PATH.
# The caller sets learn_root (the checkout or the installed package), learn_tools (the folder for tools), learn_parts
# (those of node, packages and servers that it needs) and learn_retry (yes to try a missing nats-server again).

. "$learn_root/scripts/setup/ready.sh"

if ! { node_ready && packages_ready && nats_ready && bwrap_ready; }; then
  # Standard input and output belong to the command that follows.
  sh "$learn_root/scripts/setup/main.sh" "$learn_root" "$learn_tools" "$learn_parts" "${learn_retry-}" \
    </dev/null >&2 || exit
fi

# bwrap comes last, because some systems let only their own copy create namespaces.
export PATH="$learn_tools/bin:$PATH:$learn_tools/fallback"

# An outer npm names the Node it runs on, which may be too old.
if [ -n "${npm_node_execpath-}" ]; then
  export NODE="$learn_tools/bin/node" npm_node_execpath="$learn_tools/bin/node"
fi

# Node keeps each source file there with its types stripped, which halves the time that a command takes to start.
export NODE_COMPILE_CACHE="${NODE_COMPILE_CACHE:-$learn_tools/compiled}"

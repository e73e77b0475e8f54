# Whether each part is set up. These run at every start, so they look at files and start nothing but cmp.
# shellcheck disable=SC3013 # Comparing files with test is in POSIX.1-2024, dash, BusyBox and macOS.

needs() {
  case " $learn_parts " in *" $1 "*) ;; *) return 1 ;; esac
}

# The stamp carries the program's own time, which reveals an installed Node that was replaced by another.
node_ready() {
  [ -x "$learn_tools/bin/node" ] && [ -e "$learn_tools/node.checked" ] &&
    ! [ "$learn_tools/bin/node" -nt "$learn_tools/node.checked" ] &&
    ! [ "$learn_tools/bin/node" -ot "$learn_tools/node.checked" ]
}

# npm rewrites its .package-lock.json whenever it changes the tree.
packages_ready() {
  needs packages || return 0
  [ -e "$learn_root/node_modules/.package-lock.json" ] &&
    ! [ "$learn_root/node_modules/.package-lock.json" -nt "$learn_root/node_modules/.checked-lock.json" ] &&
    cmp -s "$learn_root/package-lock.json" "$learn_root/node_modules/.checked-lock.json"
}

nats_ready() {
  needs servers || return 0
  [ -x "$learn_tools/bin/nats-server" ] ||
    { [ "$learn_retry" = no ] && [ -e "$learn_tools/nats-server.missing" ]; }
}

bwrap_ready() {
  needs servers || return 0
  [ -x "$learn_tools/fallback/bwrap" ] || [ -e "$learn_tools/bwrap.missing" ]
}

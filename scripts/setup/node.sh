# From this version on, node:sqlite and type stripping work without warnings.
node_minimum=24.15.0

set_up_node() {
  rm -f "$tools/node.checked"
  if node_suits "$tools/bin/node" || use_installed_node || install_node; then
    touch -r "$tools/bin/node" "$tools/node.checked"
  else
    say "Could not get Node ${node_minimum%.0} or later. The log is $log"
    say "Install Node 24 with npm (https://nodejs.org), then run this again."
    return 1
  fi
}

node_suits() {
  [ -x "$1" ] && version_at_least "$node_minimum" "$1" && { [ -x "${1%/*}/npm" ] || has npm; }
}

# A version manager's shim picks a Node by the working folder, so the link goes to the program behind it.
use_installed_node() {
  program=$(find_installed node node_suits) && program=$("$program" -p process.execPath) && link_node "${program%/*}"
}

install_node() {
  if has node && ! version_at_least "$node_minimum" node; then
    say "Node $(node --version) is too old: Coursewright needs ${node_minimum%.0} or later"
  fi
  for source in node_from_conda node_from_release node_from_brew; do
    "$source" "$tools/node" && node_suits "$tools/node/bin/node" && link_node "$tools/node/bin" && return
  done
  return 1
}

node_from_conda() {
  from_conda nodejs ">=$node_minimum,<25" "$1"
}

node_from_release() {
  from_release node "${LEARN_NODE_MIRROR:-https://nodejs.org/dist}/latest-v24.x" SHASUMS256.txt \
    "node-v24[0-9.]+-$(release_platform x64)\.tar\.gz" "$1"
}

node_from_brew() {
  from_brew node@24 "$1"
}

link_node() {
  rm -f "$tools/bin/node" "$tools/bin/npm" "$tools/bin/npx"
  for name in npm npx; do
    if [ -x "$1/$name" ]; then link_program "$1/$name" "$tools/bin/$name" || return; fi
  done
  link_program "$1/node" "$tools/bin/node"
}

# shellcheck disable=SC2031 # The HOME that from_conda sets is not meant to last.

# The slowest step starts on the Node at hand while a newer one is fetched. Under an old Node, npm may leave out an
# optional package, so set_up_packages checks the result.
install_packages_early() (
  needs packages && cd "$learn_root" && ! [ -e node_modules ] &&
    has npm && version_at_least 20.0.0 node && install_packages "$PATH"
)

set_up_packages() (
  cd "$learn_root" || exit 1
  # Copied first, so that a lock file that changes meanwhile is noticed at the next start.
  cp package-lock.json "$scratch/checked-lock.json" &&
    { "$tools/bin/node" scripts/setup/packages-match.ts || install_packages "$tools/bin:$PATH"; } &&
    touch "$scratch/checked-lock.json" &&
    mv -f "$scratch/checked-lock.json" node_modules/.checked-lock.json && exit

  say "Could not install the npm packages. The log is $log"
  say "Check that npm can reach its registry, then run this again."
  exit 1
)

# install_packages SEARCH_PATH: runs npm ci with the npm and the Node found there.
install_packages() {
  say "Installing the npm packages (up to a minute)"
  # npm writes this file last, so a tree without it is known to be unfinished.
  rm -f node_modules/.package-lock.json node_modules/.checked-lock.json

  if ! [ -w "${HOME-}" ] || { [ -e "$HOME/.npm" ] && ! [ -w "$HOME/.npm" ]; }; then
    export HOME="$scratch" npm_config_cache="$scratch/npm-cache"
  fi
  # A private npm would miss the installed one's machine-wide settings, such as a registry or a certificate.
  if [ -z "${npm_config_globalconfig-}${NPM_CONFIG_GLOBALCONFIG-}" ] && has npm; then
    settings=$(npm config get globalconfig) && [ -f "$settings" ] && export npm_config_globalconfig="$settings"
  fi

  # The flags overrule what an outer npm or NODE_ENV passes down. Settings for the network are left to apply.
  unset npm_config_workspace npm_config_workspaces
  PATH=$1 npm ci --ignore-scripts --include=dev --include=optional --include=peer --bin-links \
    --global=false --location=project --install-links=false --dry-run=false --package-lock --package-lock-only=false \
    --no-update-notifier
}

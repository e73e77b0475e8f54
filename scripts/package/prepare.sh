# npm's `prepare` script. It builds dist/ when npm is about to pack this folder: for `npm pack`, or to install it from git.
# shellcheck disable=SC2154,SC3013 # npm sets its variables. Comparing files with test is in POSIX.1-2024.

learn_root=$(pwd -P)

# npm also runs this script after installing the folder's own packages, in a checkout and in its clone of a git URL.
is_packing() {
  case ${npm_command-} in pack | publish) return 0 ;; link) return 1 ;; esac
  [ "${npm_config_local_prefix-}" -ef "$learn_root" ] || return 0
  [ "${npm_config_global-}" = true ] && [ -z "${_PACOTE_NO_PREPARE_-}" ]
}

# For `npm install -g GIT_URL`, npm passes -g on to the install in its temporary clone, and so links the clone where the
# package belongs. It would then unpack through that link, delete the clone, and report success.
unlink_clone() {
  case $learn_root in */_cacache/tmp/git-clone*) ;; *) return 0 ;; esac
  place=${npm_config_global_prefix-}/lib/node_modules/$npm_package_name
  if [ -L "$place" ] && [ "$place" -ef "$learn_root" ]; then rm "$place" && mkdir "$place"; fi
}

is_packing || exit 0
unlink_clone || exit
learn_parts='node packages'
learn_tools=$learn_root/.tools
. "$learn_root/scripts/setup/use-tools.sh"
exec node scripts/package/build.ts

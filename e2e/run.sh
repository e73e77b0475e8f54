#!/bin/sh
# Runs the tests in e2e/, or with --release those in e2e/release/. Any other arguments pick, from both, the files whose
# path holds one of them.
set -eu
cd "$(dirname "$0")/.."

folder=e2e
if [ "${1-}" = --release ]; then
  folder=e2e/release
  shift
fi

lab=../shared/docker-lab
# The lab has no network, so it is told every image and package that the tests use.
lab_images=$(sed -n 's/^FROM \([^ ]*\).*/\1/p; s/^ *image: \([a-z]\)/\1/p' Dockerfile docker-compose.yml | sort -u)
lab_packages="typescript@7.1.2 @types/node@24.19.5 fastify@5.12.10 esbuild@0.28.2 jest@30.5.2 @babel/plugin-transform-modules-commonjs@7.29.17 @babel/preset-react@7.29.17 @babel/preset-typescript@7.29.17 react@19.3.1 react-dom@19.3.1 jsdom@31.3.0 @testing-library/dom@10.4.2 @testing-library/jest-dom@8.0.0 @testing-library/react@16.3.3 @testing-library/user-event@14.6.15"

say() { echo "e2e: $*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

is_wanted() {
  path=$1
  shift
  [ $# -eq 0 ] && [ "${path%/*}" = "$folder" ] && return 0
  for filter; do
    case $path in *"${filter#./}"*) return 0 ;; esac
  done
  return 1
}

has_postgres() {
  for initdb in "$(command -v initdb)" /usr/lib/postgresql/*/bin/initdb; do
    [ -x "$initdb" ] && return 0
  done
  return 1
}

apt_install() {
  has apt-get && [ "$(id -u)" = 0 ] || return 1
  say "Getting $* with apt-get"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Outside the checkout: root's tests run Postgres as `nobody`, who may be shut out of it.
install_postgres() {
  if has micromamba; then
    say "Getting Postgres from conda-forge"
    postgres=$(mktemp -d /tmp/coursewright-e2e.XXXXXX) || return 1
    trap 'rm -rf "$postgres"' EXIT
    if micromamba create -y -q --always-copy -p "$postgres/env" -c conda-forge --override-channels postgresql; then
      PATH=$PATH:$postgres/env/bin
      chmod -R a+rX "$postgres"
      return 0
    fi
  fi
  apt_install postgresql
}

# Kept between runs, and outside the checkout, where `nobody` can read it.
tools=${LEARN_E2E_TOOLS:-/tmp/coursewright-e2e-tools}

conda_into() {
  prefix=$1
  shift
  has micromamba || return 1
  say "Getting $* from conda-forge"
  (umask 022 && micromamba create -y -q --always-copy -p "$prefix" -c conda-forge --override-channels "$@")
}

# What stands in for the registries of Terraform, Go, Rust and Java. mirrors.ts arranges the last three.
libraries="junit5 libmaven-dependency-plugin-java libjackson2-databind-java librust-semver-dev golang-github-google-uuid-dev"

# shellcheck disable=SC2086
install_mirrors() {
  dpkg -s $libraries >/dev/null 2>&1 || apt_install $libraries || return 1
  if [ ! -f "$tools/terraformrc" ]; then
    conda_into "$tools" terraform terraform-provider-aws terraform-provider-random terraform-provider-local || return 1
    printf 'provider_installation {\n  filesystem_mirror {\n    path = "%s"\n  }\n}\n' "$tools/plugins" >"$tools/terraformrc"
  fi
  export TF_CLI_CONFIG_FILE="$tools/terraformrc" LEARN_E2E_TOOLS="$tools"
}

# shellcheck disable=SC2046,SC2086 # The lists are meant to split.
with_docker() {
  if [ -x "$lab" ]; then
    "$lab" $(printf -- '--image %s ' $lab_images) $(printf -- '--npm %s ' $lab_packages) -- "$@"
  elif docker compose version >/dev/null 2>&1 && docker info >/dev/null 2>&1; then
    "$@"
  else
    say "These tests need a running Docker with Compose:$docker_tests"
    return 1
  fi
}

for filter; do
  find e2e -name '*.test.ts' | grep -qF -- "${filter#./}" && continue
  say "No test file's path holds \"$filter\"."
  exit 2
done

docker_tests='' other_tests='' needs_postgres='' needs_tools='' seeded='' needs_chromium=''
for file in $(find e2e -name node_modules -prune -o -name '*.test.ts' -print | sort); do
  is_wanted "$file" "$@" || continue
  if grep -qiE 'terraform|moto' "$file"; then needs_tools=yes; fi
  if grep -q launchChromium "$file"; then needs_chromium=yes; fi
  case $file in */audit* | */runtimes-* | */lab*) needs_tools=yes ;; esac
  case $file in
    */audit-docker.test.ts) seeded="$seeded go valkey" ;;
    */runtimes-docker.test.ts) seeded="$seeded python terraform command" ;;
  esac
  case $file in
    */compose*.test.ts | *-docker.test.ts) docker_tests="$docker_tests $file" ;;
    */postgres-*.test.ts) other_tests="$other_tests $file" needs_postgres=yes ;;
    *) other_tests="$other_tests $file" ;;
  esac
done

if [ -z "$docker_tests$other_tests" ]; then
  say "There are no tests to run."
  exit 1
fi

trap 'exit 130' INT TERM
if [ -n "$needs_postgres" ] && ! has_postgres && ! install_postgres; then
  say "These tests need Postgres, and it could not be installed. Put its initdb on PATH."
  exit 1
fi

if [ -n "$needs_tools" ] && ! install_mirrors; then
  say "These tests need micromamba, and Debian's packages $libraries."
  exit 1
fi

# shellcheck disable=SC2086
[ -z "$seeded" ] || node e2e/conda-channel.ts $seeded

# Before any test starts, because the lab uses apt-get too.
if [ -n "$needs_chromium" ] && ! has chromium && ! apt_install chromium; then
  say "These tests need Chromium, and it could not be installed. Put chromium on PATH."
  exit 1
fi

# shellcheck disable=SC2086
run_docker_tests() {
  # One file at a time, since some count what is left on the engine.
  [ -z "$docker_tests" ] ||
    with_docker vitest run --reporter=verbose --no-file-parallelism --config e2e/vitest.config.ts $docker_tests
}

# These give way, because a Compose service that is kept off the processor is taken for dead.
# shellcheck disable=SC2086
run_other_tests() {
  [ -z "$other_tests" ] || nice -n 5 vitest run --config e2e/vitest.config.ts $other_tests
}

export LEARN_TEST_PATIENCE_MS="${LEARN_TEST_PATIENCE_MS:-300000}"

# Each group leaves the cores idle for much of its time, so they run side by side. Ctrl-C reaches both ends of a
# pipeline, but no background job. `cat` keeps the two from redrawing one terminal.
exec 3>&1
failed=$(
  exec 4>&1
  { run_docker_tests 4>&- || echo docker >&4; } | cat >&3 | { run_other_tests </dev/null >&3 4>&- || echo other >&4; }
)
[ -z "$failed" ]

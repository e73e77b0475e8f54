/** Starts each record of a job's output. A record is a line of words, then text. */
export const RECORD = "\u001e";

/** These lines come in no fixed order. */
const TERRAFORM_PROGRESS = "^[^ ]+: ([A-Z][a-z]+ing( state)?[.]{3}|[A-Z][a-z]+ complete)";

/**
 * Read by the test's own shell, so that a check can be one of its functions. `$0` is the test. A check that fails in
 * silence shows what was printed just before it: what comes later is of another scene.
 */
export const HARNESS = `
check() {
  check_name=$1
  shift
  if [ $# -gt 0 ] && check_output=$("$@" 2>&1); then
    printf '${RECORD}pass %s\\n' "$check_name"
  else
    printf '${RECORD}fail %s\\n' "$check_name"
    if [ -n "\${check_output:-}" ]; then printf '%s\\n' "$check_output" | tail -n 25
    else grep -Ev '${TERRAFORM_PROGRESS}' "$LEARN_OUTPUT" | tail -n 15
    fi
  fi >>"$LEARN_RECORDS"
}
prints() {
  prints_wanted=$1
  shift
  prints_output=$("$@" 2>&1) || :
  [ "$prints_output" = "$prints_wanted" ] && return
  printf 'Expected: %s\\nActual: %s\\n' "\${prints_wanted:-nothing}" "\${prints_output:-nothing}"
  return 1
}
eventually() {
  eventually_end=$(($(date +%s) + 5))
  until eventually_output=$("$@" 2>&1); do
    [ "$(date +%s)" -lt $eventually_end ] || { printf '%s\\n' "$eventually_output"; return 1; }
    sleep 0.1
  done
}
. "$0"
check_status=$?
printf '${RECORD}end\\n' >>"$LEARN_RECORDS"
exit $check_status
`;

# One set-up at a time. The kernel holds the lock until the last process with descriptor 9 ends. So it is never
# stale, and an installer that outlives a killed set-up still keeps the next one out.

take_lock() {
  exec 9>>"$tools/lock"
  has flock || has perl || fail "The set-up needs flock or perl. Install either one."
  lock_descriptor now && return
  say "Waiting for another set-up of this folder to finish"
  lock_descriptor wait || fail "Could not lock $tools/lock. Move ${tools%/*} to a local disk."
}

# lock_descriptor now|wait. macOS has no flock program.
lock_descriptor() {
  if ! has flock; then
    perl -MFcntl=:flock -e 'open(F, ">>&=", 9) && flock(F, LOCK_EX | ($ARGV[0] eq "now" && LOCK_NB)) or exit 1' "$1"
  elif [ "$1" = now ]; then
    flock -n 9
  else
    flock 9
  fi
}

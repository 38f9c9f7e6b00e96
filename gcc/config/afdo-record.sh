# shellcheck shell=sh
# Read by each gcc-auto-profile script, with that script's arguments.  If the
# script cannot record branches with perf, run "afdo record" in its place.
# AFDO names the program; set it to nothing to insist on perf.
# AFDO_RECORD_FLAGS has more options for it.
# Copyright (C) 2027 Free Software Foundation, Inc.
# This file is part of GCC; see the file COPYING3 for its licence.

# Succeed if the script runs a command, given $1 as it was, and gets branches.
# Its status does not tell, as that for AArch64 is always 0.
perf_suffices () {
  [ "$1" = --all ] || shift
  { perf record -b -o /dev/null true \
      || perf record -e arm_spe_0/branch_filter=1/ -o /dev/null true; } \
    && AFDO='' "$0" "$@" -o /dev/null echo ran | grep -qx ran
} < /dev/null > /dev/null 2>&1

afdo=${AFDO-afdo}
# afdo samples only user mode.
if [ "${1-}" != --kernel ] && command -v "$afdo" > /dev/null \
     && ! perf_suffices "${1-}"; then
  output=perf.data all='' pid=''
  while [ $# -gt 0 ]; do
    case $1 in
      -o) output=$2; shift ;;
      -p) pid=$2; shift ;;
      -a) all=-a ;;
      # afdo chooses its own rate and buffers.
      -c | -F | -m) shift ;;
      -[cFm]?* | --all) ;;
      --) shift; break ;;
      -*)
	echo "$0: perf cannot record branches here, and afdo has no option $1" >&2
	exit 1 ;;
      *) break ;;
    esac
    shift
  done
  if [ -n "$pid" ] && [ "${1-}" = sleep ]; then
    set -- --duration "$2"
  else
    set -- -- "$@"
  fi
  # Most containers deny perf_event_open.
  source=
  # shellcheck disable=SC2086
  "$afdo" record --perf-data /dev/null ${AFDO_RECORD_FLAGS-} true \
    < /dev/null > /dev/null 2>&1 || source=--source=ptrace
  # shellcheck disable=SC2086 # The flags are words.
  exec "$afdo" record --perf-data "$output" $all ${pid:+-p "$pid"} $source \
    ${AFDO_RECORD_FLAGS-} "$@"
fi

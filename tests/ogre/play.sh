#!/usr/bin/env bash
# Plays the game of examples/ogre with keys on $DISPLAY, and goes by what it prints.
# usage: play.sh PROGRAM, in a folder that it may write to
set -euo pipefail
rm -f night_shift.save night_shift.png
XDG_CACHE_HOME=$PWD SDL_VIDEODRIVER=x11 "$1" >log 2>&1 &
game=$!
trap 'kill "$game" 2>/dev/null || true' EXIT

give_up() {
  echo "$1" >&2
  cat log >&2
  exit 1
}

wait_for() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || give_up "Timed out waiting for: $*"
    sleep 0.1
  done
}

# `says` reads only what has been printed since the last `mark`.
marked=0
mark() { marked=$(wc -l <log); }
says() { grep -qE -- "$1" <(tail -n "+$((marked + 1))" log); }
press_until() { xdotool key "$1" sleep 0.2 && says "$2"; }
last() { grep " $1 " log | tail -n 1 | cut -d ' ' -f 3-; }
find_window() { window=$(xdotool search --onlyvisible --name 'Night Shift'); }

wait_for find_window
xdotool windowfocus --sync "$window"
wait_for says 'the adapter check found 0 faults'
wait_for says 'Brandt patrol: area'
wait_for says 'hunter enters the vent'
wait_for says 'hunter leaves the vent'
wait_for press_until F9 'cannot load'

# Walk up to the door, and wait until the sentry faces it.
xdotool keydown w
wait_for press_until F5 'saved .* at \(7[0-9][0-9]\.'
xdotool keyup w
behind_the_door='Adler: not seen: in a cone.*chest blocked'
wait_for press_until y "$behind_the_door"
! says '(Adler|Brandt|Costa) saw' || give_up "A guard saw through the door"
mark
xdotool key F5
wait_for says saved

xdotool key e
wait_for says 'the door is open'
wait_for says '(Adler|Brandt|Costa) saw'
wait_for says '(Brandt|Costa) state fighting'
wait_for says '(Adler|Brandt|Costa|hunter) hit you'

# A quickload brings back the health, the AI and the shut door.
xdotool key F9
wait_for says loaded
[[ $(last loaded) == "$(last saved)" ]] || give_up "The load differs from the save"
mark
wait_for press_until y "$behind_the_door"
! says 'hit you' || give_up "The fight went on after the load"

xdotool key F12
wait_for test -s night_shift.png
xdotool key Escape
wait "$game"
echo "Played in $SECONDS s."

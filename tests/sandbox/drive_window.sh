#!/usr/bin/env bash
# Plays, tunes and scrubs in `hackles view` on an X server of its own, with keys and the mouse.
# It goes by the window's title, its notices, the files that it writes and the screen's pixels.
# usage: drive_window.sh PROGRAM [FOLDER FOR SCREENSHOTS, in XWD format]
set -euo pipefail
program=$(realpath "$1")
shots=${2:+$(realpath "$2")}
work=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT
cd "$work"

wait_for() {
  local deadline=$((SECONDS + 40))
  until "$@"; do
    if ((SECONDS > deadline)); then
      echo "Timed out waiting for: $*" >&2
      cat log >&2
      screenshot failure
      exit 1
    fi
    sleep 0.05
  done
}

screenshot() { [[ -z $shots ]] || { sleep 0.5 && cp Xvfb_screen0 "$shots/$1.xwd"; }; }
find_window() { window=$(xdotool search --onlyvisible --name 'storey.* - Hackles$'); }
title() { xdotool getwindowname "$window"; }
shows() { [[ $(title) == *"$1"* ]]; }
says() { grep -qF -- "$1" log; }
pixel() { od -An -tx4 -j $(($(stat -c %s Xvfb_screen0) - ((800 - $2) * 1280 - $1) * 4)) -N 4 Xvfb_screen0; }
differs() { [[ $(pixel "$1" "$2") != "$3" ]]; }
click() { xdotool mousemove "$1" "$2" sleep 0.2 mousedown 1 sleep 0.2 mouseup 1 sleep 0.2; }

# For `wait_for`: it clicks again until that has had its effect, however slow the frames are.
click_until() { click "$1" "$2" && "${@:3}"; }

open() {
  "$program" view "$@" >log 2>&1 &
  viewer=$!
  started+=("$viewer")
  wait_for find_window
  xdotool windowfocus --sync "$window"
}

close() {
  xdotool key ctrl+q
  wait "$viewer"
  says "for the window's own work"
}

cat >hall.level.json <<'END'
{"plan": {"storeys": [
  ["##################", "#................#", "#..>>>>>>........#", "#................#",
   "#................#", "#................#", "#................#", "##################"],
  ["##################", "#................#", "#..      ........#", "#................#",
   "#................#", "#................#", "#................#", "##################"]]}}
END
cat >scene.json <<'END'
{"level": "hall.level.json", "actors": [
  {"name": "bob", "brain": "sleepy.json", "at": [15, 3, 5], "hold": true},
  {"name": "%s%n \"##\u0007", "brain": "sleepy.json", "at": [9, 0, 4], "hold": true},
  {"name": "me", "at": [6, 0, 4]}]}
END
brain='// Mine.
{"extends": "guard", "hearing": {"acuity": 0}, "sight": {"cones": [{"range": 6}]}}'
echo "$brain" >sleepy.json
odd_name='%s%n "##\x07'

Xvfb -displayfd 3 -screen 0 1280x800x24 -fbdir "$work" -nolisten tcp -noreset 3>display &
started+=($!)
wait_for test -s display
DISPLAY=:$(<display)
export DISPLAY SDL_VIDEODRIVER=x11

open scene.json
wait_for shows "storey 2, bob"
xdotool key Next
wait_for shows "storey 1, bob"
wait_for click_until 450 405 shows "storey 1, $odd_name" # He stands in the middle of the level.

# His cone is ahead of him while its overlay is on.
xdotool key space
wait_for shows paused
in_cone=$(pixel 520 405)
xdotool key 1
wait_for differs 520 405 "$in_cone"
xdotool key 1 4 5 6 7 8 9 0 t f

# A step, and a quickload that takes it back.
saved=$(title)
xdotool key F5 period period
wait_for says Quicksaved
wait_for eval '[[ $(title) != "$saved" ]]'
xdotool key F9
wait_for eval '[[ $(title) == "$saved" ]]'
screenshot overlays
xdotool key 4 5 6 7 8 9 0 f

# Sneak up on him, and take him down.
xdotool key c space keydown d
wait_for eval 'xdotool key e; says "You took down $odd_name"'
xdotool keyup d key g
screenshot taken_down

# Turn a slider, and save it.
wait_for eval 'click 1000 22; click 1250 177; click 960 88; says "Wrote sleepy.tuned.json"'
screenshot tuning
grep -q '"extends": "./sleepy.json"' sleepy.tuned.json
grep -q '"range"' sleepy.tuned.json
[[ $(<sleepy.json) == "$brain" ]]
"$program" check sleepy.tuned.json

echo '{"extends": "guard", "haering": {}}' >sleepy.json
wait_for says 'did you mean "hearing"?'
screenshot fault
echo "$brain" >sleepy.json
wait_for says "Reloaded sleepy.json"
close

"$program" run scene.json --seconds 60 --record run.hrec >/dev/null
open run.hrec
xdotool key space
wait_for shows paused
wait_for click_until 459 752 shows "paused at 30."
xdotool key Left
wait_for shows "paused at 29."
xdotool key n
wait_for shows "storey 1, $odd_name"
screenshot recording
close
echo "Played, tuned and scrubbed in $SECONDS s."

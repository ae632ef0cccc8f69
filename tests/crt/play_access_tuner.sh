#!/usr/bin/env bash
# Plays the minigame on an X server of its own, by looking at the screen and pressing keys.
# usage: play_access_tuner.sh PROGRAM [FOLDER FOR SCREENSHOTS, in XWD format]
set -euo pipefail
program=$1
shots=${2:-}
work=$(mktemp -d)
screen=$work/Xvfb_screen0
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

# The whole game has two minutes.
wait_for() {
  until "$@"; do
    if ((SECONDS > 120)); then
      echo "Timed out waiting for: $*" >&2
      exit 1
    fi
    sleep 0.01
  done
}

find_window() { window=$(xdotool search --onlyvisible --name '^Access tuner'); }
shows() { [[ $(xdotool getwindowname "$window") == "Access tuner: "$1 ]]; }

screenshot() {
  if [[ -n $shots ]]; then
    cp "$screen" "$shots/$1.xwd"
  fi
}

# The strip at the bottom is amber while the cursor is in the window. A speck may hide one pixel.
is_in_tune() {
  local first=$(($(stat -c %s "$screen") - (480 - 400) * 640 * 4 + 300 * 4))
  od -An -v -tx4 -j "$first" -N 64 "$screen" | grep -q ffb000
}
is_out_of_tune() { ! is_in_tune; }

# A press that comes late misses, and one that comes after the last bar starts a new game.
press_when() {
  if shows 'bar ?'; then
    wait_for is_out_of_tune
    wait_for "$1"
    screenshot "$1"
    xdotool key space
    sleep 0.3
  elif shows granted; then
    xdotool key space
  fi
}
miss() { press_when is_out_of_tune && shows denied; }
win() { shows granted || { press_when is_in_tune && shows granted; }; }

Xvfb -displayfd 3 -screen 0 640x480x24 -fbdir "$work" -nolisten tcp 3>"$work/display" &
started+=($!)
wait_for test -s "$work/display"
DISPLAY=:$(<"$work/display")
export DISPLAY SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
"$program" &
game=$!
started+=("$game")

wait_for find_window
xdotool windowfocus --sync "$window"
wait_for shows '*'
screenshot no_signal
wait_for miss
screenshot denied
wait_for win
screenshot granted
xdotool key Escape
wait "$game"
echo "Denied, granted and closed in $SECONDS s."

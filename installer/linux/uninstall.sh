#!/bin/sh
# Removes the program in this folder, with its menu entry and command. The data folder stays.
set -eu
here=$(dirname -- "$(readlink -f -- "$0")")
. "$here/places.sh"

require_closed "$here"
if [ "$command_link" -ef "$here/pisar" ]; then
  rm -f -- "$command_link" "$menu_entry"
fi
remove_parts "$here"
rmdir --ignore-fail-on-non-empty -- "$here"
printf '%s\n' "Писарь удалён. Архив, модели и настройки остались в ${PISAR_HOME:-$data/Pisar}."

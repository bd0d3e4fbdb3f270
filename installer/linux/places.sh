# What install.sh and uninstall.sh share.
data=${XDG_DATA_HOME:-$HOME/.local/share}
menu_entry=$data/applications/pisar.desktop
command_link=$HOME/.local/bin/pisar
# All that the program's folder holds. Nothing else there is ever removed.
parts="runtime pisar pisar.svg LICENSE.txt THIRD-PARTY-LICENCES.txt install.sh uninstall.sh places.sh"

refuse() {
  printf 'pisar: %s\n' "$1" >&2
  exit 1
}

# An open editor loads its modules as it goes, so they must not change under it.
require_closed() {
  for program in /proc/[0-9]*/exe; do
    if [ "$program" -ef "$1/runtime/bin/python" ]; then
      refuse "Писарь открыт. Закройте его и повторите."
    fi
  done
}

remove_parts() {
  for part in $parts; do
    rm -rf -- "${1:?}/$part"
  done
}

#!/bin/sh
# Adds Rankscope to this user's application menu. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/rankscope.svg" "$data/icons/hicolor/scalable/apps/"
# A desktop entry escapes once for the argument and once more for the string.
quoted=$(printf '%s\n' "$here/rankscope" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/rankscope.desktop"
    printf 'Exec="%s" %%F\n' "$quoted"
} >"$data/applications/rankscope.desktop"
echo "Added $data/applications/rankscope.desktop"

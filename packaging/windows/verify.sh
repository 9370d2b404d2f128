#!/usr/bin/env bash
# Installs, upgrades, runs and uninstalls what build.sh made, in a copy of its Wine prefix.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../common.sh"
source "$ROOT/packaging/windows/wine.sh"
need_debian_packages xdotool imagemagick
own_display "$@"
[ -f "$SETUP" ] || fail "run packaging/windows/build.sh first"

rm -rf "$WORK/trial"
mkdir "$WORK/trial"
cd "$WORK/trial"
cp -a "$WINEPREFIX" prefix
WINEPREFIX=$PWD/prefix
trap stop_wine EXIT

DRIVE=$WINEPREFIX/drive_c
PROFILE=$DRIVE/users/$(id -un)
USUAL="$PROFILE/AppData/Local/Programs/MCA Desk"
SHORTCUT="$PROFILE/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/MCA Desk.lnk"
CHOSEN="$DRIVE/Études de Zoé/MCA Desk"
CHOSEN_ON_WINDOWS='C:\Études de Zoé\MCA Desk'
ENTRY='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\MCADesk'
STILL_RUNNING=3

exits_with() { local code=0; "${@:2}" || code=$?; [ "$code" = "$1" ]; }
registry_has() { wine reg query "$1" /s | grep -aF "$2" >/dev/null; }
is_whole() { diff -r --exclude=Uninstall.exe --exclude='*.mcadesk' "$WORK/dist/mcadesk" "$1"; }
traces() {
    /usr/lib/wine/wineserver --wait
    grep -iE 'mca ?desk' "$WINEPREFIX"/*.reg || true
    find "$DRIVE" \( -ipath "$DRIVE/*mcadesk*" -o -path "$DRIVE/*MCA Desk*" \) ! -path "$CHOSEN"
}

# An older version, with a file that this one no longer has.
mkdir -p older/_internal
cp "$WORK/dist/mcadesk/mcadesk.exe" older
touch older/_internal/obsolete.dll
make_installer "$PWD/older" 0.0.1 "$PWD/older.exe"
wine older.exe /S
check "it installs for one user by default" test -f "$USUAL/_internal/obsolete.dll"
# NSIS takes the rest of the line after /D= or _?= as the folder, and allows no quotes.
read -ra folder <<<"$CHOSEN_ON_WINDOWS"
wine older.exe /S "/D=${folder[0]}" "${folder[@]:1}"
check "it moves to a path with spaces and accents" test -f "$CHOSEN/_internal/obsolete.dll" -a ! -e "$USUAL"
wine reg add 'HKCU\Software\MCA Desk\MCA Desk' /v theme /d Light /f >/dev/null

check "it upgrades silently" wine "$SETUP" /S
check "the folder holds the new version and nothing of the old" is_whole "$CHOSEN"
check "Windows lists the new version" registry_has "$ENTRY" "$VERSION"
check "settings outlive the upgrade" registry_has 'HKCU\Software\MCA Desk' Light
check "the Start menu has an entry" test -f "$SHORTCUT"

# Through `start`, so that it has no console, as after a double-click.
MCADESK_SELF_TEST_REPORT=Z:$PWD/report.txt wine start /wait "$CHOSEN_ON_WINDOWS\\mcadesk.exe" --self-test || true
cat report.txt
check "the self-test passes" grep -q '^Self-test passed' report.txt

# The user's project is put in the worst place: among the program's own files.
check "a command writes a project" logged run.log wine "$CHOSEN/mcadesk.exe" run \
    "$CHOSEN_ON_WINDOWS\\_internal\\mcadesk\\resources\\examples\\hobbies.toml" \
    --out "$CHOSEN_ON_WINDOWS\\mon enquête.mcadesk"
# Wine, unlike Windows, ignores one user's file types.
for class in .mcadesk MCADesk.Project; do
    wine reg copy "HKCU\\Software\\Classes\\$class" "HKLM\\Software\\Classes\\$class" /s /f >/dev/null
done
wine start "$CHOSEN_ON_WINDOWS\\mon enquête.mcadesk" >opened.log &
check "a double-click opens the project" eventually has_window 'te\.mcadesk'
check "it shows the map: see dist/windows.png" eventually shows_map "$DIST/windows.png"
for class in .mcadesk MCADesk.Project; do
    wine reg delete "HKLM\\Software\\Classes\\$class" /f >/dev/null
done

check "Setup notices the running program" exits_with $STILL_RUNNING wine "$SETUP" /S
check "so does the uninstaller" exits_with $STILL_RUNNING wine "$CHOSEN/Uninstall.exe" /S "_?=${folder[0]}" "${folder[@]:1}"
check "neither has touched a file" is_whole "$CHOSEN"
wine taskkill /im mcadesk.exe >/dev/null
wait
/usr/lib/wine/wineserver --wait

mkdir -p "$PROFILE/AppData/Local/MCA Desk/MCA Desk/recovery/after a crash"
wine "$CHOSEN/Uninstall.exe" /S
left=$(traces)
check "uninstalling leaves the project and nothing else: $left" test "$left" = "$CHOSEN/mon enquête.mcadesk"
say "The Windows installer passed, under Wine."

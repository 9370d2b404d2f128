#!/usr/bin/env bash
# Copies the app out of its disk image, as a user would, and tries it.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../common.sh"
IMAGE=$DIST/MCADesk-$VERSION-macos-$(uname -m).dmg
trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
app="$trial/Mes études/MCA Desk.app"

hdiutil attach -nobrowse -readonly -mountpoint "$trial/image" "$IMAGE"
ditto "$trial/image/MCA Desk.app" "$app"
hdiutil detach -force "$trial/image"

check "the signature is whole" codesign --verify --deep --strict "$app"
check "Info.plist is valid" plutil -lint "$app/Contents/Info.plist"
if xcrun stapler validate "$IMAGE" >/dev/null 2>&1; then
    check "Gatekeeper accepts it" spctl --assess --type execute "$app"
fi
check "the self-test passes" env -i "HOME=$HOME" PATH=/nonexistent "$app/Contents/MacOS/mcadesk" --self-test
say "The macOS app passed."

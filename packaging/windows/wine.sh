# shellcheck shell=bash disable=SC2016,SC2034
# A Windows Python and a Wine prefix in which it and Qt run. Both are made once and kept in the cache.
PYTHON_VERSION=3.12.14
ICU_VERSION=78.3
RATTLER_VERSION=0.30.0
WORK=$CACHE/windows
PY=$WORK/python-$PYTHON_VERSION
SETUP=$DIST/MCADesk-$VERSION-Setup.exe
export WINEPREFIX=$WORK/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b'

need_debian_packages wine wine64 nsis xvfb xauth binutils-mingw-w64-x86-64 python3-venv fonts-wine

# Python cannot start under Wine unless its three streams are pipes.
wine() { : | /usr/lib/wine/wine64 "$@" 2>&1 | cat; }
stop_wine() { /usr/lib/wine/wineserver --kill || true; /usr/lib/wine/wineserver --wait; }

# fetch_for_windows NAME=VERSION FOLDER [--alone]
fetch_for_windows() {
    local tools=$CACHE/rattler-$RATTLER_VERSION
    [ -d "$tools/rattler" ] || install_pins <(echo "py-rattler==$RATTLER_VERSION") --python python3 --target "$tools"
    rm -rf "$2"
    PYTHONPATH=$tools logged "$WORK/fetch.log" python3 "$ROOT/packaging/windows/fetch.py" "$@"
}

need_windows_python() {
    local pins=$1
    cmp -s "$pins" "$PY/pins.txt" && return
    say "Fetching Python $PYTHON_VERSION for Windows"
    fetch_for_windows "python=$PYTHON_VERSION" "$PY"
    # It calls a function that Wine 8 lacks.
    rm "$PY/DLLs/_wmi.pyd"
    say "Installing the pinned packages"
    install_pins "$pins" --python python3 --python-version 3.12 --python-platform x86_64-pc-windows-msvc \
        --target "$PY/Lib/site-packages"
    cp "$pins" "$PY/pins.txt"
}

need_prefix() {
    local system=$WINEPREFIX/drive_c/windows/system32
    recipe() { cat "$PY/pins.txt" "${BASH_SOURCE[0]}"; }
    recipe | cmp -s - "$WINEPREFIX/recipe" && return
    say "Making a Wine prefix"
    rm -rf "$WINEPREFIX"
    logged "$WORK/wine.log" /usr/lib/wine/wine64 wineboot --init
    logged "$WORK/wine.log" /usr/lib/wine/wine64 winecfg -v win10
    /usr/lib/wine/wineserver --wait
    # Wine links these to the real home folder, where no test should write.
    find "$WINEPREFIX/drive_c/users" -maxdepth 2 -type l -exec sh -c 'rm "$1" && mkdir "$1"' sh {} \;
    # numpy needs functions that Wine's C library lacks, and a colour profile leads Qt to another.
    cp --remove-destination "$PY/ucrtbase.dll" "$system"
    find "$system" -name '*.icm' -delete
    add_icu "$system"
    # python-calamine, like all Rust code, takes random bytes from a Windows library that Wine 8 lacks.
    echo 'ProcessPrng = advapi32.SystemFunction036' | forwarding_dll "$system/bcryptprimitives.dll"
    recipe >"$WINEPREFIX/recipe"
}

# forwarding_dll FILE: reads lines of the form `name = library.name`.
forwarding_dll() {
    { printf 'LIBRARY %s\nEXPORTS\n' "${1##*/}"; cat; } >"$WORK/forwarding.def"
    x86_64-w64-mingw32-ld --shared -e 0 -o "$1" "$WORK/forwarding.def"
}

# Windows has an icuuc.dll and Wine 8 has none. This one forwards Qt's calls to ICU, whose names carry a version.
add_icu() {
    local major=${ICU_VERSION%%.*}
    fetch_for_windows "icu=$ICU_VERSION" "$WORK/icu" --alone
    cp "$WORK/icu/Library/bin/"icu{uc,dt}"$major.dll" "$1"
    x86_64-w64-mingw32-objdump -p "$PY/Lib/site-packages/PySide6/Qt6Core.dll" | grep -oE '\b(ucnv|UCNV)_\w+' |
        sort -u | sed "s/.*/& = icuuc$major.&_$major/" | forwarding_dll "$1/icuuc.dll"
}

# make_installer BUNDLE VERSION OUTPUT
make_installer() {
    # The uninstaller deletes these by name, so it cannot take a user's file with it.
    (cd "$1" && find . -mindepth 1 -depth \( -type d -printf 'RMDir' -o -printf 'Delete' \) -printf ' "%P"\n') |
        sed 's/\$/$$/g; s|/|\\|g; s/ "/ "$INSTDIR\\/' >"$WORK/removal.nsh"
    logged "$WORK/nsis.log" makensis -WX -INPUTCHARSET UTF8 "-DBUNDLE=$1" "-DVERSION=$2" "-DOUTPUT=$3" \
        "-DART=$WORK/build/mcadesk/mcadesk" "-DREMOVAL=$WORK/removal.nsh" "-DKILOBYTES=$(du -sk "$1" | cut -f1)" \
        "$WORK/source/packaging/windows/installer.nsi"
}

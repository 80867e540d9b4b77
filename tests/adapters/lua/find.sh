# Finds Lua, LÖVE and bump.lua, for the scripts of the Lua adapters. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
export LUA_PATH="$root/core/capture/client/?.lua;$root/tests/adapters/lua/?.lua;;"

skip() {
    echo "$1"
    exit 77
}

need_luaunit() {
    "$1" -l luaunit -l socket -e "" 2>/dev/null || skip "LuaUnit or LuaSocket is not installed (Debian: lua-unit lua-socket)"
}

need_bump() {
    command -v lua5.4 >/dev/null || skip "Lua is not installed (Debian: lua5.4)"
    [[ -z ${BUMP_LUA:-} ]] || LUA_PATH="$(dirname "$BUMP_LUA")/?.lua;$LUA_PATH"
    lua5.4 -l bump -e "" 2>/dev/null || skip "bump.lua is not installed: set BUMP_LUA to the path of a copy"
}

# love_run SCRIPT [ARGUMENTS]: runs a script in LÖVE, with no window.
love_run() {
    command -v love >/dev/null || skip "LÖVE is not installed (Debian: love)"
    XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-/tmp} SDL_VIDEODRIVER=dummy exec love "$root/tests/adapters/love/game" "$@"
}

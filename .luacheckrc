-- The plain client runs on every Lua, so by default only what they all have is allowed.
std = "min"
exclude_files = { "tests/frozen" }

for _, path in ipairs({ "core/capture/client/broadscope_love.lua", "docs/examples/love_game", "tests/adapters/love" }) do
    files[path].std = "luajit+love"
end
for _, path in ipairs({ "core/capture/client/broadscope_bump.lua", "tests/adapters/bump" }) do
    files[path].std = "min+love"
end

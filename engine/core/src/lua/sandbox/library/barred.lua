-- Takes away what scripts may not have. This file runs last, since the others use `debug`.
--
-- What is left out is nil to a script that asks, and an error to one that uses it.

local native = ...
local type = type

local barred = {}
for name in string.gmatch("os io debug package require module dofile loadfile ffi jit bit", "%a+") do
  barred[name], _G[name] = true, nil
end
string.dump, math.random, math.randomseed = nil, nil, nil
print = function() end

setmetatable(_G, native.hide({
  __index = function(_, name)
    if type(name) ~= "string" then return nil end
    if not barred[name] then return native.undefined and native.undefined(name) end
    if native.usage(name) then native.fail("`" .. name .. "` is not available to scripts") end
  end,
}))

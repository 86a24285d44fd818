-- The standard library, less whatever reaches outside, depends on an address or cannot be interrupted.
-- It keeps its own copy of everything it uses, since a script may replace any global.

local native = ...
local error, pcall, plain_xpcall, rawget, select, type, unpack = error, pcall, xpcall, rawget, select, type, unpack
local getmetatable, setmetatable, plain_tostring, tonumber = getmetatable, setmetatable, tostring, tonumber
local sub, rep, concat, insert, remove, sort = string.sub, string.rep, table.concat, table.insert, table.remove, table.sort
local search, first_key, sorted_keys, touch = native.search, native.first_key, native.sorted_keys, native.touch
local plain_next, plain_rawset, floor, log, format = next, rawset, math.floor, math.log, string.format

local function weak() return setmetatable({}, { __mode = "k" }) end

local function expect(value, wanted, position, name)
  if wanted == "string" and type(value) == "number" then return plain_tostring(value) end
  if type(value) ~= wanted then
    error("bad argument #" .. position .. " to '" .. name .. "' (" .. wanted .. " expected, got " .. type(value) .. ")", 0)
  end
  return value
end

-- Tables and functions are numbered as they are first shown.

local numbers, shown = weak(), 0

local function show(value)
  local kind, metatable = type(value), getmetatable(value)
  if kind ~= "table" and kind ~= "function" and kind ~= "userdata" then
    return value ~= value and "nan" or plain_tostring(value)
  end
  if kind == "userdata" then return native.show(value) end
  local custom = type(metatable) == "table" and rawget(metatable, "__tostring")
  if custom then return (custom(value)) end
  if not numbers[value] then
    touch()
    shown = shown + 1
    numbers[value] = shown
  end
  return kind .. ": #" .. numbers[value]
end
tostring = show

-- Tables are walked in the order of their keys.

function pairs(t)
  local keys, position = sorted_keys(expect(t, "table", 1, "pairs")), 0
  return function()
    repeat position = position + 1 until keys[position] == nil or rawget(t, keys[position]) ~= nil
    local key = keys[position]
    if key ~= nil then return key, rawget(t, key) end
  end, t, nil
end

-- A table's keys are sorted only once a walk goes past its first, as a loop that empties it never does.
local walks, just_begun = weak(), { positions = {} }

-- `key` keeps its place even if it has been cleared, as Lua allows during a walk.
local function new_walk(t, key)
  local is_cleared = key ~= nil and rawget(t, key) == nil
  if is_cleared and not walks[t] then error("invalid key to 'next'", 0) end
  local holder = t
  if is_cleared then
    holder = { [key] = true }
    for other, value in plain_next, t do holder[other] = value end
  end
  local keys, positions = sorted_keys(holder), {}
  for position = 1, #keys do positions[keys[position]] = position end
  walks[t] = { keys = keys, positions = positions }
  return walks[t]
end

function next(t, key)
  local walk = walks[expect(t, "table", 1, "next")]
  if key == nil then
    local first = first_key(t)
    if first ~= nil then
      walks[t] = just_begun
      return first, rawget(t, first)
    end
  end
  if key == nil or not walk or not walk.positions[key] then walk = new_walk(t, key) end
  local passed = key == nil and 0 or walk.positions[key]
  for position = passed + 1, #walk.keys do
    local value = rawget(t, walk.keys[position])
    if value ~= nil then return walk.keys[position], value end
  end
  return nil
end

-- A limit passes through every protected call.

local function settle(ok, ...)
  if ok then return true, ... end
  return false, native.caught((...))
end

function _G.pcall(f, ...) return settle(pcall(f, ...)) end

function xpcall(f, handler, ...)
  local function finish(ok, ...)
    if ok then return true, ... end
    return false, (select(2, settle(pcall(handler, (...)))))
  end
  return finish(settle(pcall(f, ...)))
end

-- Whatever changes a table says so, for the sake of calls that only mean to look.

function _G.setmetatable(t, metatable)
  touch()
  if type(metatable) == "table" then native.metatables[metatable] = true end
  return setmetatable(t, metatable)
end

function rawset(t, key, value) touch() return plain_rawset(t, key, value) end
function table.remove(...) touch() return remove(...) end

function table.insert(t, ...)
  touch()
  local position = select("#", ...) == 2 and tonumber((...))
  if position and not (position >= 0 and position < 2 ^ 31) then
    error("bad argument #2 to 'insert' (position out of bounds)", 0)
  end
  insert(t, ...)
end

-- Lua 5.1's own overflows on a range wider than an int.
function _G.unpack(t, first, last)
  first, last = tonumber(first) or 1, tonumber(last) or #expect(t, "table", 1, "unpack")
  if first > last then return end
  if not (first > -2 ^ 30 and last < 2 ^ 30) then error("too many results to unpack", 0) end
  return unpack(t, first, last)
end

function table.sort(t, before)
  touch()
  sort(t, function(a, b)
    if before then return before(a, b) end
    return a < b
  end)
end

function string.rep(text, count, separator)
  text, count = expect(text, "string", 1, "rep"), expect(tonumber(count), "number", 2, "rep")
  separator = separator == nil and "" or expect(separator, "string", 3, "rep")
  if #text + #separator == 0 or not (count >= 1) then return "" end
  native.reserve((#text + #separator) * count)
  if separator == "" then return rep(text, count) end
  return text .. rep(separator .. text, count - 1)
end

-- LuaJIT's additions.

function string.format(template, ...)
  template = expect(template, "string", 1, "format")
  local values, used, from = { ... }, 0, 1
  while true do
    local _, last, conversion = search(template, "%%[-+ #%d.]*(.)", from)
    if not last then return format(template, unpack(values, 1, select("#", ...))) end
    if conversion ~= "%" then used = used + 1 end
    if conversion == "s" or conversion == "q" then values[used] = show(values[used]) end
    from = last + 1
  end
end

function table.move(from, first, last, position, to)
  from, to = expect(from, "table", 1, "move"), expect(to == nil and from or to, "table", 5, "move")
  first, last = expect(tonumber(first), "number", 2, "move"), expect(tonumber(last), "number", 3, "move")
  local shift, step = expect(tonumber(position), "number", 4, "move") - first, 1
  if shift > 0 then first, last, step = last, first, -1 end
  touch()
  for index = first, last, step do plain_rawset(to, index + shift, rawget(from, index)) end
  return to
end

function math.log(number, base)
  if base == nil then return log(number) end
  return log(number) / log(base)
end

-- Patterns. `search` gives a match's first and last position, then its captures. A capture that was
-- never closed is false, and is an error only where it is used.

local plain_find = string.find

local function finished(...)
  for index = 1, select("#", ...) do
    if select(index, ...) == false then error("unfinished capture", 0) end
  end
  return ...
end

local function captures(text, first, last, ...)
  if not first then return nil end
  if select("#", ...) == 0 then return sub(text, first, last) end
  return ...
end

function string.find(text, pattern, from, plain)
  text, pattern = expect(text, "string", 1, "find"), expect(pattern, "string", 2, "find")
  -- A `)` alone does not make it a pattern.
  return finished(search(text, pattern, from, plain or not plain_find(pattern, "[$*+?.([%%^-]")))
end

function string.match(text, pattern, from)
  text = expect(text, "string", 1, "match")
  return finished(captures(text, search(text, expect(pattern, "string", 2, "match"), from)))
end

function string.gmatch(text, pattern)
  text, pattern = expect(text, "string", 1, "gmatch"), expect(pattern, "string", 2, "gmatch")
  if sub(pattern, 1, 1) == "^" then pattern = "%" .. pattern end
  local from = 1
  local function advance(first, last, ...)
    from = not first and #text + 2 or last < first and first + 1 or last + 1
    return finished(captures(text, first, last, ...))
  end
  return function()
    if from <= #text + 1 then return advance(search(text, pattern, from)) end
  end
end
string.gfind = string.gmatch

local function expand(template, whole, found)
  local parts, from = {}, 1
  while true do
    local at, _, sign = search(template, "%%(.)", from)
    if not at then return concat(parts) .. sub(template, from) end
    local index = tonumber(sign)
    parts[#parts + 1] = sub(template, from, at - 1)
    parts[#parts + 1] = not index and sign or index == 0 and whole or finished(found[index])
      or error("invalid capture index", 0)
    from = at + 2
  end
end

function string.gsub(text, pattern, with, most)
  text, pattern = expect(text, "string", 1, "gsub"), expect(pattern, "string", 2, "gsub")
  if type(with) ~= "function" and type(with) ~= "table" then with = expect(with, "string", 3, "gsub") end
  local parts, count, copied, from = {}, 0, 0, 1
  while from <= #text + 1 and count < floor(most or #text + 1) do
    local match = { search(text, pattern, from) }
    local first, last = match[1], match[2]
    if not first then break end
    local whole, found, new = sub(text, first, last), { captures(text, unpack(match)) }, nil
    if type(with) == "function" then
      new = with(finished(unpack(found)))
    elseif type(with) == "table" then
      new = with[finished(found[1])]
    else
      new = expand(with, whole, found)
    end
    parts[#parts + 1] = sub(text, copied + 1, first - 1) .. (new or whole)
    count, copied, from = count + 1, last, last < first and first + 1 or last + 1
    if sub(pattern, 1, 1) == "^" then break end
  end
  return concat(parts) .. sub(text, copied + 1), count
end

function loadstring(text)
  local ok, result = settle(pcall(native.compile, "loadstring", expect(text, "string", 1, "loadstring")))
  if ok then return result end
  return nil, result
end

-- What is left out is nil to a script that asks, and an error to one that uses it.

local barred = {}
for name in string.gmatch([[os io debug package require module load loadfile dofile collectgarbage gcinfo
    newproxy getfenv setfenv coroutine ffi jit]], "%a+") do
  barred[name], _G[name] = true, nil
end
string.dump, table.foreach, table.foreachi, math.random, math.randomseed = nil
getmetatable("").__metatable = false
print = function() end

setmetatable(_G, {
  __index = function(_, name)
    if type(name) ~= "string" then return nil end
    if not barred[name] then return native.undefined and native.undefined(name) end
    if native.usage(name) then error("`" .. name .. "` is not available to scripts", 0) end
  end,
})

-- Every call from the host comes through here, so that no error carries an address.
local function report(ok, ...)
  if ok then return true, ... end
  local problem = ...
  if type(problem) == "table" or type(problem) == "function" then problem = select(2, pcall(show, problem)) end
  return false, problem
end

-- An error from this library names no line of a script, so that is read off the stack while there is one.
local function locate(problem)
  native.note_line()
  return problem
end

return function(f, ...)
  local count, args = select("#", ...), { ... }
  return report(plain_xpcall(function() return f(unpack(args, 1, count)) end, locate))
end

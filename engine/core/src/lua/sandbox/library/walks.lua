-- Tables are walked in the order of their keys, since LuaJIT's own order differs from run to run.

local native = ...
local error, rawget, setmetatable, type = error, rawget, setmetatable, type
local plain_next, plain_pairs, plain_foreach = next, pairs, table.foreach
local first_key, sorted_keys, scratch, walked = native.first_key, native.sorted_keys, native.scratch, native.walked
local weak = { __mode = "k" }

-- The sorted keys of each table that is being walked. They are forgotten between the host's calls,
-- so an iterator that a script keeps has no state but the key that the script holds.
local function walks()
  scratch[1] = scratch[1] or setmetatable({}, weak)
  return scratch[1]
end

-- `key` keeps its place even if it has been cleared, as Lua allows during a walk.
local function new_walk(t, key)
  local holder = t
  if key ~= nil and rawget(t, key) == nil then
    if not walked[t] or key ~= key then error("invalid key to 'next'", 0) end
    holder = { [key] = true }
    for other, value in plain_next, t do holder[other] = value end
  end
  local keys, positions = sorted_keys(holder), {}
  for position = 1, #keys do positions[keys[position]] = position end
  return { keys = keys, positions = positions }
end

local function next_in_order(...)
  local t, key = ...
  if type(t) ~= "table" then return plain_next(...) end
  local walks = walks()
  -- The keys are sorted only once a walk goes past its first, as a loop that empties a table never does.
  if key == nil then
    walks[t], walked[t] = nil, true
    local first = first_key(t)
    if first ~= nil then return first, rawget(t, first) end
    if plain_next(t) == nil then return nil end
  end
  local walk = walks[t]
  if not walk or not walk.positions[key] then
    walk = new_walk(t, key)
    walks[t] = walk
  end
  local keys = walk.keys
  for position = (walk.positions[key] or 0) + 1, #keys do
    local value = rawget(t, keys[position])
    if value ~= nil then return keys[position], value end
  end
  return nil
end
next = next_in_order

function pairs(...)
  if type((...)) ~= "table" then return plain_pairs(...) end
  return next_in_order, (...), nil
end

function table.foreach(...)
  local t, visit = ...
  if type(t) ~= "table" or type(visit) ~= "function" then return plain_foreach(...) end
  for key, value in next_in_order, t do
    local result = visit(key, value)
    if result ~= nil then return result end
  end
end

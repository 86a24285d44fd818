-- LuaJIT's base library, less whatever reaches outside, shows an address or cannot be interrupted.
--
-- Each file here keeps its own copy of everything that it uses, since a script may replace any
-- global. A function that is given bad arguments passes them to LuaJIT's own in a tail call, so that
-- the error is worded as in the game.

local native = ...
local error, rawget, select, tonumber, type = error, rawget, select, tonumber, type
local plain_pcall, plain_xpcall, plain_tostring, plain_load = pcall, xpcall, tostring, load
local plain_getmetatable, plain_setmetatable, plain_newproxy = getmetatable, setmetatable, newproxy
local plain_collectgarbage, plain_sort, plain_insert, concat = collectgarbage, table.sort, table.insert, table.concat
local create, plain_resume, plain_wrap = coroutine.create, coroutine.resume, coroutine.wrap
local metatable_of, environment_of, set_environment = debug.getmetatable, debug.getfenv, debug.setfenv
local caught, fail, number_of, resumes = native.caught, native.fail, native.number_of, native.resumes

-- A limit passes through every protected call.

local function settle(ok, ...)
  if ok then return true, ... end
  return false, caught((...))
end

function pcall(...)
  if select("#", ...) == 0 then return plain_pcall() end
  return settle(plain_pcall(...))
end

local function handle(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, settle(plain_pcall(handler, (...)))))
end

function xpcall(f, handler, ...)
  if type(handler) ~= "function" then return plain_xpcall(f, handler) end
  return handle(handler, settle(plain_pcall(f, ...)))
end

-- Whether the running script is inside one of its own protected calls.
local info_of = debug.getinfo
function native.is_protected()
  for level = 2, 200 do
    local frame = info_of(level, "f")
    if not frame then break end
    if frame.func == plain_pcall then return true end
  end
  return false
end

-- Sorting and resuming use the processor's own stack, which LuaJIT does not guard.

local function ascend(...)
  native.ascend()
  return settle(...)
end

local function less(a, b) return a < b end

function table.sort(...)
  local list, before = ...
  if type(list) ~= "table" or before ~= nil and type(before) ~= "function" then return plain_sort(...) end
  native.descend()
  -- With a comparison in Lua, the sort's work is counted.
  local ok, problem = ascend(plain_pcall(plain_sort, list, function(a, b) return (before or less)(a, b) end))
  if not ok then error(problem, 0) end
end

local function resume(...)
  local thread = ...
  if type(thread) ~= "thread" then return plain_resume(...) end
  resumes[thread] = (resumes[thread] or 0) + 1
  native.descend()
  return ascend(plain_resume(...))
end
coroutine.resume = resume

local function rethrow(ok, ...)
  if ok then return ... end
  error((...), 2)
end

function coroutine.wrap(...)
  if type((...)) ~= "function" then return plain_wrap(...) end
  local thread = create(...)
  return function(...) return rethrow(resume(thread, ...)) end
end

-- LuaJIT would move every entry from a position far below zero up by one.
function table.insert(...)
  local _, position = ...
  if select("#", ...) == 3 then
    position = tonumber(position)
    if position and not (position >= 0 and position < 2 ^ 31) then
      fail("bad argument #2 to 'insert' (position out of bounds)")
    end
  end
  return plain_insert(...)
end

-- A proxy's real metatable passes each event on to the one that the script sees, except for `__gc`.
-- A finalizer would run when garbage is collected, where no limit could stop it.

local forwarder = {}
local function seen_metatable(value)
  local metatable = metatable_of(value)
  return metatable == forwarder and environment_of(value) or metatable
end

local function handler_of(value, event)
  return metatable_of(value) == forwarder and rawget(environment_of(value), event) or nil
end

for event in ("call len unm add sub mul div mod pow concat lt le"):gmatch("%a+") do
  local key = "__" .. event
  forwarder[key] = function(a, ...)
    local handler = handler_of(a, key) or handler_of((...), key) or fail("a userdata value has no " .. key)
    return handler(a, ...)
  end
end

function forwarder.__eq(a, b)
  local handler = handler_of(a, "__eq")
  return handler and handler == handler_of(b, "__eq") and handler(a, b)
end

function forwarder.__index(proxy, key)
  local handler = handler_of(proxy, "__index") or fail("attempt to index a userdata value")
  if type(handler) == "function" then return handler(proxy, key) end
  return handler[key]
end

function forwarder.__newindex(proxy, key, value)
  local handler = handler_of(proxy, "__newindex") or fail("attempt to index a userdata value")
  if type(handler) == "function" then return handler(proxy, key, value) end
  handler[key] = value
end

local set_metatable = debug.setmetatable
function newproxy(model)
  if model ~= true and metatable_of(model) ~= forwarder then return plain_newproxy(model and 0) end
  local proxy = plain_newproxy()
  set_metatable(proxy, forwarder)
  return set_environment(proxy, model == true and {} or environment_of(model))
end

-- A script is not shown the metatables that only serve Watchpost.

local hidden = {}
function native.hide(metatable)
  hidden[metatable] = true
  return metatable
end

function getmetatable(...)
  local metatable = seen_metatable((...))
  if hidden[metatable] then return nil end
  if metatable_of((...)) ~= forwarder then return plain_getmetatable(...) end
  return rawget(metatable, "__metatable") or metatable
end

function setmetatable(...)
  local _, metatable = ...
  if type(metatable) == "table" then native.metatables[metatable] = true end
  return plain_setmetatable(...)
end

-- An object is shown with its number, in place of its address.

local is_object = { table = true, ["function"] = true, thread = true, userdata = true }

local function show(...)
  local value = ...
  local kind = type(value)
  if not is_object[kind] then return plain_tostring(...) end
  if kind == "userdata" and native.kind(value) then return native.show(value) end
  local metatable = seen_metatable(value)
  local custom = metatable and rawget(metatable, "__tostring")
  if custom then return custom(value) end
  return kind .. ": #" .. number_of(value)
end
tostring, native.tostring = show, show

-- Only source text is compiled, since bytecode can break out of any sandbox.

local function read_all(reader)
  local pieces = {}
  for piece in reader do
    if piece == "" then break end
    pieces[#pieces + 1] = piece
  end
  return concat(pieces)
end

function load(source, name, _, environment)
  if type(source) == "function" then
    local ok, text = settle(plain_pcall(read_all, source))
    if not ok then return nil, text end
    source, name = text, name or "=(load)"
  end
  if type(source) ~= "string" then return plain_load(source, name, "t") end
  native.spend(#source)
  local chunk, problem = plain_load(source, name, "t", environment)
  if chunk then return chunk end
  return nil, caught(problem)
end
loadstring = load

-- The sandbox alone collects garbage, and a script cannot tell when.

local collector = {
  collect = 0, count = 0, stop = 0, restart = 0, setpause = 200, setstepmul = 200, step = true, isrunning = true,
}
function collectgarbage(option)
  if option == nil then return 0 end
  if collector[option] then return collector[option] end
  -- LuaJIT knows no other option, so this is an error.
  return plain_collectgarbage(option)
end
function gcinfo() return 0 end

-- An error from this library names no line of a script, so that is read off the stack while there is one.
function native.locate(problem)
  native.note_line()
  return problem
end

function native.index(object, key) return object[key] end

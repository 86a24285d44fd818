-- The game's globals. Whatever reads or changes the world is a request to the host.

local native, constants = ...
local bind, kind, usage = native.bind, native.kind, native.usage
local error, ipairs, pairs, setmetatable, type = error, ipairs, pairs, setmetatable, type
local undefined, unknown = bind("(undefined)"), bind("(unknown)")
local globals = _G

for _, name in ipairs(constants.functions) do globals[name] = bind(name) end

-- A name that Watchpost does not know must not stop a load. A builder, or anything got from one, is a
-- placeholder that takes any method. Calling such a name gives 0, but nil to a hook in today's dialect,
-- which would take 0 for a yes.

local placeholder = { __placeholder = true }
local nothing = setmetatable({}, placeholder)
local function zero() return 0 end
local no_answer = constants.is_current and bind("(no answer)") or zero
local function number(value) return type(value) == "number" and value or 0 end
function placeholder.__index(_, key) return type(key) == "string" and nothing or nil end
function placeholder.__call() return nothing end
function placeholder.__add(a, b) return number(a) + number(b) end
function placeholder.__sub(a, b) return number(a) - number(b) end
function placeholder.__concat(a, b) return type(a) == "table" and b or a end
placeholder.__mul = zero

-- In the older game FindCreatures gives something that can be indexed, but not walked.
local find, not_a_table, weak = FindCreatures, bind("(not a table)"), { __mode = "k" }
local found = setmetatable({}, weak)
-- No script can see this table, so it may stay weak while garbage is collected.
native.metatables[weak] = nil
if constants.is_older then
  function FindCreatures(...)
    local list = find(...)
    found[list] = true
    return list
  end
end

function globals.ipairs(t)
  if found[t] then not_a_table("ipairs") end
  return ipairs(t == 0 and nothing or t)
end

function globals.pairs(t)
  if found[t] then not_a_table("pairs") end
  return pairs(t == 0 and {} or t)
end

-- The game lacks `math`, so reading it is noted.
local builders, math, foreign, rand = {}, math, bind("(foreign)"), Rand
globals.math = nil
native.hidden_tables[1] = { builders, math, nothing }
function math.random(low, high)
  if not low then return rand(2 ^ 30) / 2 ^ 30 end
  if not high then low, high = 1, low end
  return low + rand(high - low + 1)
end
math.randomseed = zero

function native.undefined(name)
  if name == "math" then
    foreign(name)
    return math
  end
  local use = usage(name)
  if not use then return builders[name] or undefined(name) end
  unknown(name)
  if use == "called" then return no_answer end
  builders[name] = builders[name] or setmetatable({}, placeholder)
  return builders[name]
end

for name, members in pairs(constants.enums) do
  globals[name] = setmetatable(members, {
    __index = function(_, key)
      if type(key) ~= "string" then return nil end
      if key ~= "new" then return undefined(name .. "." .. key) end
      unknown(name .. ".new")
      return nothing
    end,
  })
end

-- Objects are handles. `Monster` holds the methods of templates, and content may add to it.

local methods = {}
for _, name in ipairs(constants.methods) do methods[name] = bind(":" .. name) end

local monster = { new = bind("Monster.new") }
for _, name in ipairs(constants.template_methods) do monster[name] = bind(":" .. name) end
Monster, MonsterBuilder = monster, monster

local function method(name)
  return methods[name] or function(self)
    unknown(":" .. name)
    return kind(self) == "template" and self or no_answer()
  end
end

local field, set_field = bind("(field)"), bind("(set field)")
native.set_metatables({
  __metatable = false,
  __index = function(handle, key)
    if key == "guid" and kind(handle) == "item" then return globals.GetObjectGUID end
    if constants.fields[key] then return (field(handle, key)) end
    return monster[key] and kind(handle) == "template" and monster[key] or method(key)
  end,
  __newindex = function(handle, key, value) set_field(handle, key, value) end,
}, {
  __metatable = false,
  __index = function(value) return value == 0 and nothing or error("attempt to index a number value", 2) end,
  __newindex = function(value) return value == 0 or error("attempt to index a number value", 2) end,
  __len = function(value) return value == 0 and 0 or error("attempt to get length of a number value", 2) end,
})

-- `Gender` is both a function and an enum.
local gender = Gender
Gender = setmetatable({ NEUTER = 0, MALE = 1, FEMALE = 2 }, { __call = function(_, creature) return gender(creature) end })
XReligion = { GetDeityName = methods.GetDeityName }
QuestState = setmetatable({}, { __index = function(_, key) return methods[key] or unknown("QuestState:" .. key) or no_answer end })

local define_tile, tiles, read, compile = DefineTile, XTileType, dofile, native.compile

function DefineTile(id, ...)
  native.touch()
  tiles[id] = define_tile(id, ...)
end

function dofile(path) return compile(read(path))() end

for _, name in ipairs(constants.is_current and constants.enums_by_name or {}) do
  globals[name] = setmetatable({}, { __index = function(_, member) return member end })
end

-- A builder only notes its calls, and hands them all to the host when it is registered.

local register, registered = bind("(register)"), {}
for _, name in ipairs(constants.builders) do
  local builder = {}
  registered[name] = {}
  local function note(method)
    return function(self, ...)
      if type(self) ~= "table" then error(name .. "'s " .. method .. " is a method; call it with a colon", 2) end
      if method == "Register" then
        registered[name][#registered[name] + 1] = self
        return register(name, self.new_arguments, self.calls)
      end
      self.calls[#self.calls + 1] = { method = method, ... }
      return self
    end
  end
  local draft = { __index = function(_, method) return rawget(builder, method) or note(method) end }
  function builder.new(...) return setmetatable({ new_arguments = { ... }, calls = {} }, draft) end
  globals[name] = setmetatable(builder, {
    __index = function(_, key) return type(key) == "string" and (unknown(name .. "." .. key) or nothing) or nil end,
  })
end

if not constants.is_current then return end

local function list_of(name, key)
  local rows = {}
  for index, declared in ipairs(registered[name]) do
    local id = declared.new_arguments[1]
    rows[index] = { [key] = id, name = id, description = "" }
    for _, call in ipairs(declared.calls) do
      if call.method == "Called" then rows[index].name = call[1] end
      if call.method == "Description" then rows[index].description = call[1] end
    end
  end
  return rows
end

function Resistance.All() return list_of("Resistance", "id") end
function AllDeities() return list_of("Deity", "key") end

function GetDeityName(id)
  for _, deity in ipairs(list_of("Deity", "key")) do
    if deity.key == id then return deity.name end
  end
  return id
end

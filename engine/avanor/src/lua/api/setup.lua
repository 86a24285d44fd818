-- The game's globals. Whatever reads or changes the world is a request to the host.

local native, constants = ...
local bind, kind, hide = native.bind, native.kind, native.hide
local error, ipairs, pairs, rawget, setmetatable, type = error, ipairs, pairs, rawget, setmetatable, type
local metatable_of, globals = getmetatable, _G
local undefined, unknown, lacked = bind("(undefined)"), bind("(unknown)"), bind("(lacked)")

-- All that Watchpost offers. Only what the game has too becomes a global, at the end of this file.
local offered = { base = globals, math = math, table = table }
globals.math, globals.table = nil, nil
for _, name in ipairs(constants.functions) do offered[name] = bind(name) end

local rand = offered.Rand
function offered.math.random(low, high)
  if not low then return rand(2 ^ 30) / 2 ^ 30 end
  if not high then low, high = 1, low end
  return low + rand(high - low + 1)
end
function offered.math.randomseed() end

-- The game stops where a script uses a name that is not there. Watchpost reports that, and goes on
-- loading as best it can: a call gives 0, and anything else is a placeholder that takes any method.

local placeholder = { __placeholder = true }
local nothing, placeholders = setmetatable({}, placeholder), {}
local function zero() return 0 end
local no_answer = constants.is_current and bind("(no answer)") or zero
local function number(value) return type(value) == "number" and value or 0 end
function placeholder.__index(_, key) return type(key) == "string" and nothing or nil end
function placeholder.__call() return nothing end
function placeholder.__add(a, b) return number(a) + number(b) end
function placeholder.__sub(a, b) return number(a) - number(b) end
function placeholder.__concat(a, b) return type(a) == "table" and b or a end
placeholder.__mul = zero

local typed_hero = bind("(hero)")

function native.undefined(name)
  if name == "hero" then
    local is_typed, hero = typed_hero()
    if is_typed then return hero end
  end
  -- Inside `pcall` the game does not stop either, so the script gets the nil that it would get there.
  local use = native.usage(name)
  if use and native.is_protected() then use = nil end
  if offered[name] then return lacked(name, use) and offered[name] or nil end
  if not use then return placeholders[name] or undefined(name) end
  unknown(name)
  if use == "called" then return no_answer end
  placeholders[name] = placeholders[name] or setmetatable({}, placeholder)
  return placeholders[name]
end

for name, members in pairs(constants.enums) do
  local withheld = constants.withheld_members[name] or {}
  offered[name] = setmetatable(members, hide({
    __index = function(_, key)
      if type(key) ~= "string" then return nil end
      if withheld[key] then return lacked(name .. "." .. key) and withheld[key] or nil end
      if key ~= "new" then return undefined(name .. "." .. key) end
      unknown(name .. ".new")
      return nothing
    end,
  }))
end

-- Objects are handles. Each kind has a table of methods, to which content may add its own.

local methods = {}
for _, name in ipairs(constants.methods) do methods[name] = bind(":" .. name) end

local classes = { template = { new = bind("Monster.new") } }
for _, name in ipairs(constants.template_methods) do classes.template[name] = methods[name] end
offered.Monster, offered.MonsterBuilder = classes.template, classes.template
for name, class in pairs({ CreatureAI = "AI", XCreature = "creature", XItem = "item", XQuestState = "quests", XReligion = "religion" }) do
  classes[class] = setmetatable({}, hide({ __index = methods }))
  offered[name] = classes[class]
end

local function unknown_method(name)
  return function(self)
    unknown(":" .. name)
    return kind(self) == "template" and self or no_answer()
  end
end

offered.QuestState = newproxy(true)
metatable_of(offered.QuestState).__index = function(_, key)
  return classes.quests[key] or unknown("QuestState:" .. key) or no_answer
end

local field, set_field, fields = bind("(field)"), bind("(set field)"), constants.fields
local guid_of = offered.GetObjectGUID
native.handle_metatable = hide({
  __index = function(handle, key)
    if key == "guid" and kind(handle) == "item" then return guid_of end
    if fields[key] then return (field(handle, key)) end
    local method, for_templates = methods[key], classes.template[key]
    if method and (for_templates == nil or for_templates == method) then return method end
    local class = classes[kind(handle)]
    return class and rawget(class, key) or method or type(key) == "string" and unknown_method(key) or nil
  end,
  __newindex = function(handle, key, value) set_field(handle, key, value) end,
})

-- `Gender` is a function in the older game, and an enum in today's.

local gender, genders = offered.Gender, { NEUTER = 0, MALE = 1, FEMALE = 2 }
if constants.is_older then
  native.function_metatable = hide({
    __index = function(indexed, key)
      if indexed == gender and genders[key] and lacked("Gender." .. key, "indexed") then return genders[key] end
      error("attempt to index a function value", 2)
    end,
  })
else
  offered.Gender = setmetatable(genders, hide({
    __call = function(_, creature) return gender(creature) end,
    __index = function(_, key) return type(key) == "string" and undefined("Gender." .. key) or nil end,
  }))
end
native.set_metatables(native.handle_metatable, native.function_metatable)

-- In the older game FindCreatures gives something that can be indexed, but not walked.
if constants.is_older then
  local find, not_a_table, found = offered.FindCreatures, bind("(not a table)"), {}
  function offered.FindCreatures(...) return setmetatable(find(...), found) end
  for name, walk in pairs({ ipairs = ipairs, pairs = pairs }) do
    globals[name] = function(...)
      if metatable_of((...)) == found then not_a_table(name) end
      return walk(...)
    end
  end
end

local pack, select_among = bind("(pack)"), offered.SelectItem
function offered.SelectItem(creature, accepts)
  local accepted = {}
  for _, item in ipairs(pack(creature)) do
    if accepts(item) then accepted[#accepted + 1] = item end
  end
  return (select_among(creature, accepted))
end

local define_tile, tiles = offered.DefineTile, offered.XTileType
function offered.DefineTile(id, ...) tiles[id] = define_tile(id, ...) end

local read, compile, pcall = offered.dofile, native.compile, pcall
local function compile_file(path) return compile(read(path)) end
function offered.dofile(path) return compile_file(path)() end
function offered.loadfile(path)
  local ok, result = pcall(compile_file, path)
  if ok then return result end
  return nil, result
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
  offered[name] = setmetatable(builder, {
    __index = function(_, key) return type(key) == "string" and (unknown(name .. "." .. key) or nothing) or nil end,
  })
end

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

if constants.is_current then
  function offered.Resistance.All() return list_of("Resistance", "id") end
  function offered.AllDeities() return list_of("Deity", "key") end
  function offered.GetDeityName(id)
    for _, deity in ipairs(list_of("Deity", "key")) do
      if deity.key == id then return deity.name end
    end
    return id
  end
end

for name, value in pairs(offered) do
  if not constants.withheld_globals[name] then globals[name], offered[name] = value, nil end
end

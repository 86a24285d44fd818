-- Tells apart the keys of a table that are objects with the same contents, without their addresses.
--
-- Such a key is known by where else the script keeps it: the first place in which a search from the
-- running functions and the globals finds it. One that is kept nowhere but as a key is known by all
-- that it holds, and by the tables that it is a key of. If that is the same for two keys, no script
-- can tell which of them came first.

local native = ...
local ipairs, rawget, type = ipairs, rawget, type
local concat, sort, format, running, status = table.concat, table.sort, string.format, coroutine.running, coroutine.status
local info_of, local_of, upvalue_of = debug.getinfo, debug.getlocal, debug.getupvalue
local metatable_of, environment_of, globals = debug.getmetatable, debug.getfenv, _G
local library = info_of(1, "S").source
local holds_things = { table = true, ["function"] = true, thread = true, userdata = true }

local function is_object(value)
  return holds_things[type(value)] and not native.kind(value) and not native.outside[value]
end

-- Adds the scripts' functions that are on a thread's stack, or on the running one, with their variables.
local function add_stack(add, thread)
  for level = 0, 200 do
    local frame
    if thread then frame = info_of(thread, level, "Sf") else frame = info_of(level, "Sf") end
    if not frame then return end
    if frame.what ~= "C" and frame.source ~= library then
      add(frame.func)
      for index = 1, 250 do
        local name, value
        if thread then name, value = local_of(thread, level, index) else name, value = local_of(level, index) end
        if not name or name == "(*temporary)" then break end
        add(value)
      end
    end
  end
end

-- What an object holds, in a fixed order; and those of a table's keys that have no order yet.
local function parts_of(object)
  local kind, parts, unordered = type(object), {}, {}
  local function add(value) parts[#parts + 1] = value ~= nil and { value } or {} end
  if kind == "table" then
    local keys
    keys, unordered = native.split_keys(object)
    for _, key in ipairs(keys) do add(key) add(rawget(object, key)) end
    add(metatable_of(object))
  elseif kind == "function" then
    local info = info_of(object, "Su")
    add(info.source) add(info.linedefined)
    for index = 1, info.what == "C" and 0 or info.nups do
      local _, value = upvalue_of(object, index)
      add(value)
    end
  elseif kind == "thread" and object ~= running() then
    add(status(object))
    add_stack(add, object)
  end
  add(environment_of(object))
  return parts, unordered
end

-- Gives a table with a label for each of `keys`, which are keys of `t`.
function native.tell_apart(t, keys)
  local queue, places, wanted, missing = {}, {}, {}, #keys
  for _, key in ipairs(keys) do wanted[key] = true end
  local function reach(value)
    if not is_object(value) or places[value] then return end
    queue[#queue + 1] = value
    places[value] = #queue
    if wanted[value] then missing = missing - 1 end
  end
  reach(t) add_stack(reach) reach(globals) reach(native.functions)

  local sets = {}
  for place, object in ipairs(queue) do
    if missing == 0 then return places end
    local parts, unordered = parts_of(object)
    for _, part in ipairs(parts) do reach(part[1]) end
    for _, key in ipairs(unordered) do sets[#sets + 1] = { place = place, key = key } end
  end
  if missing <= 1 then return places end

  local described = {}
  local function describe(value)
    if places[value] then return "@" .. places[value] end
    if not is_object(value) then return format("%s%q", type(value), native.show(value)) end
    if described[value] then
      native.fail("keys of this table look alike, and share parts that nothing else refers to, so their "
        .. "order would differ from run to run; keep them in a list too")
    end
    described[value] = true
    local parts, unordered = parts_of(value)
    for index, part in ipairs(parts) do parts[index] = describe(part[1]) end
    for index, key in ipairs(unordered) do unordered[index] = describe(key) .. "=" .. describe(rawget(value, key)) end
    sort(unordered)
    return format("%s(%s;%s)", type(value), concat(parts, ","), concat(unordered, ","))
  end

  local labels = {}
  for _, entry in ipairs(sets) do
    local key = entry.key
    labels[key] = (labels[key] or describe(key)) .. " in " .. entry.place .. "=" .. describe(rawget(queue[entry.place], key))
  end
  return labels
end

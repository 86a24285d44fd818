-- Reads the stack and the scripts' variables, for a debugger. See `following.rs`.
--
-- Nothing here runs a script's code or changes what a script can see.

local native = ...
local next, rawget, select, type, sub = next, rawget, select, type, string.sub
local info_of, local_of, upvalue_of, upvalue_id = debug.getinfo, debug.getlocal, debug.getupvalue, debug.upvalueid
local globals, given = _G, native.given

-- The innermost frames that are a script's. Each has its variables as a name and then a value.
function native.frames(most)
  local frames = {}
  for level = 2, 10000 do
    local info = #frames < most and info_of(level, "Slfn")
    if not info then break end
    if sub(info.source, 1, 1) == "@" then
      local locals, upvalues = { count = 0 }, { count = 0 }
      for list, read in next, { [locals] = local_of, [upvalues] = upvalue_of } do
        for index = 1, 255 do
          local name, value = read(list == locals and level or info.func, index)
          if not name then break end
          if sub(name, 1, 1) ~= "(" then
            list[list.count + 1], list[list.count + 2], list.count = name, value, list.count + 2
          end
        end
      end
      frames[#frames + 1] = {
        file = sub(info.source, 2), line = info.currentline, first_line = info.linedefined, name = info.name,
        locals = locals, upvalues = upvalues,
      }
    end
  end
  return frames
end

-- Notes the globals that the host has made, which are not the scripts' own.
function native.note_given()
  for name, value in next, globals do
    given[name] = true
    if type(value) == "table" then given[value] = true end
  end
end

local function reader(owner, index)
  return function() return (select(2, upvalue_of(owner, index))) end
end

-- The scripts' own globals, and the locals of a file that its functions keep, each with a function that reads it.
function native.variables()
  local found, seen, queue = {}, {}, {}
  local function is_data(value)
    if type(value) == "function" then
      if not seen[value] then seen[value], queue[#queue + 1] = true, value end
      return false
    end
    if type(value) ~= "table" then return true end
    if given[value] then return false end
    local has_data = next(value) == nil
    for _, member in next, value do
      if type(member) == "function" then is_data(member) else has_data = true end
    end
    return has_data
  end
  for name, value in next, globals do
    if type(name) == "string" and not given[name] and is_data(value) then
      found[#found + 1] = { name = name, read = function() return rawget(globals, name) end }
    end
  end
  for position = 1, 1e6 do
    local owner = queue[position]
    if not owner then break end
    local source = info_of(owner, "S").source
    for index = 1, sub(source, 1, 1) == "@" and 255 or 0 do
      local name, value = upvalue_of(owner, index)
      if not name then break end
      local id = upvalue_id(owner, index)
      if not seen[id] and is_data(value) then
        found[#found + 1] = { name = name, file = sub(source, 2), read = reader(owner, index) }
      end
      seen[id] = true
    end
  end
  return found
end

-- Copies all that a script can change, and writes it back. See `snapshot.rs`.

local native = ...
local next, rawequal, rawget, rawset, type = next, rawequal, rawget, rawset, type
local get_thread_globals, set_thread_globals = getfenv, setfenv
local metatable_of, set_metatable = debug.getmetatable, debug.setmetatable
local upvalue_of, set_upvalue = debug.getupvalue, debug.setupvalue
local environment_of, set_environment = debug.getfenv, debug.setfenv
local globals, outside, resumes, numbers = _G, native.outside, native.resumes, native.numbers
local is_object = { table = true, ["function"] = true, thread = true, userdata = true }

local function take()
  local queue, count, seen = {}, 0, {}
  local function reach(value)
    if is_object[type(value)] and not seen[value] and not outside[value] then
      count = count + 1
      queue[count], seen[value] = value, true
    end
  end
  -- `native` leads to whatever a host keeps for its scripts, such as the metatables of its handles.
  reach(globals) reach(get_thread_globals(0)) reach(metatable_of("")) reach(native)

  local entries, metatables, upvalues, environments, threads = {}, {}, {}, {}, {}
  local done = 0
  while done < count do
    done = done + 1
    local object = queue[done]
    local kind = type(object)
    if kind == "table" then
      local copy = {}
      for key, value in next, object do
        copy[key] = value
        reach(key) reach(value)
      end
      entries[object], metatables[object] = copy, metatable_of(object)
      reach(metatables[object])
    elseif kind == "function" then
      -- A native function's upvalues have no names, and no script can change them.
      local name, value = upvalue_of(object, 1)
      if name ~= "" then
        local copy = { count = 0 }
        while name do
          copy.count = copy.count + 1
          copy[copy.count] = value
          reach(value)
          name, value = upvalue_of(object, copy.count + 1)
        end
        upvalues[object], environments[object] = copy, environment_of(object)
        reach(environments[object])
      end
    elseif kind == "thread" then
      threads[object] = resumes[object] or 0
    else
      reach(environment_of(object))
    end
  end
  return {
    entries = entries, metatables = metatables, upvalues = upvalues, environments = environments,
    threads = threads, thread_globals = get_thread_globals(0), numbered = numbers.count,
  }
end

-- Zero equals minus zero, and a NaN does not equal itself.
local function differ(a, b)
  if rawequal(a, b) then return a == 0 and 1 / a ~= 1 / b end
  return type(a) ~= "number" or a == a or b == b
end

-- Gives whether anything had changed, or nil if the snapshot cannot be restored.
local function restore(snapshot)
  for thread, count in next, snapshot.threads do
    if (resumes[thread] or 0) ~= count then return nil end
  end
  local has_changed = not rawequal(get_thread_globals(0), snapshot.thread_globals)
  set_thread_globals(0, snapshot.thread_globals)
  for object, copy in next, snapshot.entries do
    for key in next, object do
      if copy[key] == nil then has_changed = true rawset(object, key, nil) end
    end
    for key, value in next, copy do
      if differ(rawget(object, key), value) then has_changed = true rawset(object, key, value) end
    end
    local metatable = snapshot.metatables[object]
    if not rawequal(metatable_of(object), metatable) then has_changed = true set_metatable(object, metatable) end
  end
  for closure, copy in next, snapshot.upvalues do
    for index = 1, copy.count do
      local _, value = upvalue_of(closure, index)
      if differ(value, copy[index]) then has_changed = true set_upvalue(closure, index, copy[index]) end
    end
    local environment = snapshot.environments[closure]
    if not rawequal(environment_of(closure), environment) then has_changed = true set_environment(closure, environment) end
  end
  if numbers.count > snapshot.numbered then
    for object, number in next, numbers do
      if number > snapshot.numbered then numbers[object] = nil end
    end
    numbers.count = snapshot.numbered
  end
  return has_changed
end

return take, restore

-- The string functions that could show an address, fill the memory or run on without end.

local native = ...
local select, tonumber, type, unpack = select, tonumber, type, unpack
local sub, concat, floor = string.sub, table.concat, math.floor
local plain_find, plain_match, plain_gmatch, plain_gsub = string.find, string.match, string.gmatch, string.gsub
local plain_rep, plain_format = string.rep, string.format
local fail, search, show = native.fail, native.search, native.tostring

local is_text = { string = true, number = true }

local function are_valid(text, pattern, position)
  return is_text[type(text)] and is_text[type(pattern)] and (position == nil or is_text[type(position)] and tonumber(position))
end

function string.rep(...)
  local text, count, separator = ...
  if count ~= nil and are_valid(text, separator or "", count) then
    local length = #(text .. (separator or ""))
    if length == 0 or not (tonumber(count) >= 1) then return "" end
    native.reserve(length * count)
  end
  return plain_rep(...)
end

function string.format(...)
  local values, used, from = { ... }, 1, 1
  local template = values[1]
  while type(template) == "string" do
    local _, last, conversion = plain_find(template, "%%[-+ #%d.]*(.)", from)
    if not last then break end
    if conversion ~= "%" then used = used + 1 end
    if conversion == "p" then fail("'%p' would show an address, which differs from run to run") end
    if conversion == "s" or conversion == "q" then values[used] = show(values[used]) .. "" end
    from = last + 1
  end
  return plain_format(unpack(values, 1, select("#", ...)))
end

-- `search` gives a match's first and last position, then its captures. A capture that was never
-- closed is false, and is an error only where it is used.

local function finished(...)
  for index = 1, select("#", ...) do
    if select(index, ...) == false then fail("unfinished capture") end
  end
  return ...
end

local function captures(text, first, last, ...)
  if not first then return nil end
  if select("#", ...) == 0 then return sub(text, first, last) end
  return ...
end

function string.find(...)
  local text, pattern, from, is_plain = ...
  if not are_valid(text, pattern, from) then return plain_find(...) end
  -- A `)` alone does not make it a pattern.
  return finished(search(text, pattern, from, is_plain or not plain_find(pattern, "[$*+?.([%%^-]")))
end

function string.match(...)
  local text, pattern, from = ...
  if not are_valid(text, pattern, from) then return plain_match(...) end
  return finished(captures(text, search(text, pattern, from)))
end

-- The iterator keeps its place in an upvalue, where a snapshot finds it.
function string.gmatch(...)
  local text, pattern = ...
  if not are_valid(text, pattern) then return plain_gmatch(...) end
  text = text .. ""
  if sub(pattern, 1, 1) == "^" then pattern = "%" .. pattern end
  local from = 1
  local function advance(first, last, ...)
    if not first then return end
    from = last < first and first + 1 or last + 1
    return finished(captures(text, first, last, ...))
  end
  return function()
    if from <= #text + 1 then return advance(search(text, pattern, from)) end
  end
end

local function expand(template, whole, found)
  local parts, from = {}, 1
  while true do
    local at, _, sign = plain_find(template, "%%(.?)", from)
    if not at then return concat(parts) .. sub(template, from) end
    local index = tonumber(sign)
    parts[#parts + 1] = sub(template, from, at - 1)
    -- After a last `%`, LuaJIT copies the zero that ends its string.
    parts[#parts + 1] = sign == "" and "\0" or not index and sign or index == 0 and whole
      or finished(found[index]) or fail("invalid capture index")
    from = at + 2
  end
end

function string.gsub(...)
  local text, pattern, with, most = ...
  local kind = type(with)
  if not are_valid(text, pattern, most) or not (is_text[kind] or kind == "function" or kind == "table") then
    return plain_gsub(...)
  end
  text = text .. ""
  local parts, count, copied, from = {}, 0, 0, 1
  while from <= #text + 1 and count < floor(most or #text + 1) do
    local match = { search(text, pattern, from) }
    local first, last = match[1], match[2]
    if not first then break end
    local whole, found, new = sub(text, first, last), { captures(text, unpack(match)) }, nil
    if kind == "function" then
      new = with(finished(unpack(found)))
    elseif kind == "table" then
      new = with[finished(found[1])]
    else
      new = expand(with, whole, found)
    end
    if new and not is_text[type(new)] then fail("invalid replacement value (a " .. type(new) .. ")") end
    parts[#parts + 1] = sub(text, copied + 1, first - 1) .. (new or whole)
    count, copied, from = count + 1, last, last < first and first + 1 or last + 1
    if sub(pattern, 1, 1) == "^" then break end
  end
  return concat(parts) .. sub(text, copied + 1), count
end

-- How scripts reach what was declared: `hero`, `things.ID` and the rest, and the methods on them.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"
local text = require "tallow.text"

local objects = {}

---@type table<string, table<string, function>> by kind, then name
local methods = {}
objects.methods = methods

---@type table<string, fun(record: tallow.Record): any>
local fields = {
  id = function(record)
    return record.id
  end,
  name = text.source_name,
  data = function(record)
    return record.spec.data
  end,
}

---@param record tallow.Record
---@return integer? x, integer? y
local function tile_of(record)
  engine.pinpoint(record.key)
  return select(2, engine.spot(record.key))
end

---@type table<string, fun(record: tallow.Record): any> only for what has a body
local body_fields = {
  room = function(record)
    return engine.room_of(record.key)
  end,
  x = function(record)
    return (tile_of(record))
  end,
  y = function(record)
    return (select(2, tile_of(record)))
  end,
}

objects.bodies = { "thing", "item", "actor", "exit" }

---Gives the objects of some kinds a method, which receives the object's record first.
---@param kinds string[]
---@param name string
---@param method fun(record: tallow.Record, ...): ...
function objects.method(kinds, name, method)
  for _, kind in ipairs(kinds) do
    methods[kind] = methods[kind] or {}
    methods[kind][name] = function(self, ...)
      local record = engine.record(self)
      if not record or record.kind ~= kind then
        engine.fail(name .. " is a method, and was called without its object", ("write :%s, with a colon"):format(name))
      end
      engine.playing(name)
      return method(record --[[@as tallow.Record]], ...)
    end
  end
end

---@param record tallow.Record
---@param name any
local function no_such_field(record, name)
  local names = {}
  for _, group in ipairs {
    fields,
    methods[record.kind] or {},
    registry.objects[record.key] == record and body_fields or {},
  } do
    for known in pairs(group) do
      names[#names + 1] = known
    end
  end
  table.sort(names)
  local hint = engine.suggest(tostring(name), names) or ("it has " .. table.concat(names, ", "))
  engine.fail(('%s "%s" has no field "%s"'):format(record.kind, record.id, tostring(name)), hint)
end

engine.handle_metatable {
  __metatable = false,
  __index = function(self, name)
    local record = engine.record(self) --[[@as tallow.Record]]
    local method = methods[record.kind] and methods[record.kind][name]
    if method then
      return method
    end
    local field = fields[name] or registry.objects[record.key] == record and body_fields[name]
    if not field then
      no_such_field(record, name)
    end
    return field(record)
  end,
  __newindex = function(self, name)
    local record = engine.record(self) --[[@as tallow.Record]]
    engine.fail(
      ('cannot change "%s" of %s "%s"'):format(tostring(name), record.kind, record.id),
      "keep what changes in state, and declare the field as a function of it"
    )
  end,
  __tostring = function(self)
    return (engine.record(self) --[[@as tallow.Record]]).id
  end,
}

---Finds a record by id, or stops the script with the nearest id.
---@param records table<string, tallow.Record>
---@param kind string
---@param id any an id or an object
---@param call? string
---@return tallow.Record
function objects.find(records, kind, id, call)
  local record = records[id] or engine.record(id)
  if record and record.kind == kind then
    return record
  end
  mistakes.expect(
    type(id) == "string",
    call or kind .. "s",
    ("the id of %s %s"):format(kind:find("^[aeiou]") and "an" or "a", kind),
    id
  )
  local hint = record and ('"%s" is declared with %s'):format(id, record.kind)
    or engine.suggest(id, registry.keys(records, kind))
  engine.fail(('%sthere is no %s "%s"'):format(call and call .. ": " or "", kind, id), hint)
  return record --[[@as tallow.Record]]
end

---A thing or exit: of the handler's own room, else of the hero's, else by its full id.
---@param id any
---@return tallow.Record
local function find_thing(id)
  mistakes.expect(type(id) == "string", "things", "the id of a thing", id)
  local all, scope = registry.objects, engine.scope()
  local record = scope and all[scope .. "." .. id]
    or id:find(".", 1, true) and all[id]
    or all[engine.here() .. "." .. id]
  if record then
    return record
  end
  local room, names, elsewhere = scope or engine.here(), {}, nil
  for key, other in pairs(all) do
    if other.key ~= other.id then
      names[#names + 1] = other.room == room and other.id or key
    end
    if other.id == id then
      elsewhere = other.key == id and ("%ss.%s"):format(other.kind, id) or ('things["%s"]'):format(key)
    end
  end
  engine.fail(
    ('there is no thing "%s" in room "%s"'):format(id, room),
    elsewhere and "write " .. elsewhere or engine.suggest(id, names)
  )
  return record --[[@as tallow.Record]]
end

---@param name string
---@param find fun(id: any): tallow.Record
local function collection(name, find)
  api[name] = setmetatable({}, {
    __metatable = false,
    __index = function(_, id)
      engine.playing(name .. "." .. tostring(id))
      return find(id).handle
    end,
    __newindex = function()
      engine.fail(name .. " cannot be changed", "declare new objects while the game loads")
    end,
  })
end

collection("things", find_thing)
collection("items", function(id)
  return objects.find(registry.objects, "item", id)
end)
collection("actors", function(id)
  return objects.find(registry.objects, "actor", id)
end)
collection("timers", function(id)
  return objects.find(registry.timers, "timer", id)
end)
collection("screens", function(id)
  return objects.find(registry.screens, "screen", id)
end)

return objects

-- How scripts reach what was declared: `hero`, `things.ID` and the rest, and the methods on them.

local api = require "tallow.api"
local engine = require "tallow.engine"
local lookup = require "tallow.lookup"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"
local text = require "tallow.text"

local objects = {}

local NONE = {}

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
  local any = engine.pinpoint(record.key, true)
  if any then
    return any, any
  end
  return select(2, engine.spot(record.key))
end

---@type table<string, fun(record: tallow.Record): any> only for what has a body
local body_fields = {
  room = function(record)
    return engine.room_of(record.key)
  end,
  holder = function(record)
    local key = engine.holder(record.key)
    return key and registry.objects[key].handle
  end,
  x = function(record)
    return (tile_of(record))
  end,
  y = function(record)
    return (select(2, tile_of(record)))
  end,
}

objects.fields = { fields, body_fields }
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

---What `object.name` means. It does not read the world.
---@param record tallow.Record
---@param name any
---@return function? method, (fun(record: tallow.Record): any)? field, tallow.Problem?
function objects.member(record, name)
  local own, body = methods[record.kind] or NONE, registry.objects[record.key] == record and body_fields or NONE
  local method, field = own[name], fields[name] or body[name]
  if method or field then
    return method, field
  end
  local names = {}
  for _, group in ipairs { fields, own, body } do
    for known in pairs(group) do
      names[#names + 1] = known
    end
  end
  table.sort(names)
  name = tostring(name)
  local message = ('%s "%s" has no field "%s"'):format(record.kind, record.id, name)
  local hint = engine.suggest(name, names) or ("it has " .. table.concat(names, ", "))
  return nil, nil, { message = message, hint = hint, code = "unknown-field" }
end

---@param record tallow.Record
---@param name any
---@return tallow.Problem
function objects.unchangeable(record, name)
  return {
    message = ('cannot change "%s" of %s "%s"'):format(tostring(name), record.kind, record.id),
    hint = "keep what changes in state, and declare the field as a function of it",
  }
end

engine.handle_metatable {
  __metatable = false,
  __index = function(self, name)
    local record = engine.record(self) --[[@as tallow.Record]]
    local method, field, problem = objects.member(record, name)
    if problem then
      mistakes.raise(problem)
    end
    return method or (field --[[@as function]])(record)
  end,
  __newindex = function(self, name)
    mistakes.raise(objects.unchangeable(engine.record(self) --[[@as tallow.Record]], name))
  end,
  __eq = function(a, b)
    return engine.record(a) == engine.record(b)
  end,
  __tostring = function(self)
    return (engine.record(self) --[[@as tallow.Record]]).id
  end,
}

---Finds a record by id, or stops the script with the nearest id.
---@param kind string
---@param id any an id or an object
---@param call? string
---@return tallow.Record
function objects.find(kind, id, call)
  local record, problem
  if kind ~= "thing" then
    record, problem = lookup.record(kind, id)
  elseif type(id) == "string" then
    record, problem = lookup.thing(id, engine.scope(), engine.here)
  end
  if not record then
    local expected = ("the id of %s %s"):format(kind:find("^[aeiou]") and "an" or "a", kind)
    mistakes.expect(type(id) == "string", call or kind .. "s", expected, id)
    mistakes.raise(problem, call)
  end
  return record --[[@as tallow.Record]]
end

---The kind that each of the globals `things`, `items` and so on holds.
objects.collections = { things = "thing", items = "item", actors = "actor", timers = "timer", screens = "screen" }

for name, kind in pairs(objects.collections) do
  api[name] = setmetatable({}, {
    __metatable = false,
    __index = function(_, id)
      engine.playing(name .. "." .. tostring(id))
      return objects.find(kind, id).handle
    end,
    __newindex = function()
      engine.fail(name .. " cannot be changed", "declare new objects while the game loads")
    end,
  })
end

return objects

-- What the hero and other actors carry.

local api = require "tallow.api"
local cast = require "tallow.cast"
local engine = require "tallow.engine"
local objects = require "tallow.objects"
local registry = require "tallow.registry"

---@param call string
---@param id any
---@return string
local function item_key(call, id)
  return objects.find("item", id, call).key
end

---@param holder tallow.Record
---@param id any
---@return boolean
local function has(holder, id)
  local object = engine.record(id)
  return engine.holds(
    holder.key,
    object and registry.objects[object.key] == object and object.key or item_key("has", id)
  )
end

---@param holder tallow.Record
---@param id any
---@param ... any
local function gain(holder, id, ...)
  engine.acting("gain")
  engine.hold(item_key("gain", id), holder.key)
  if select("#", ...) > 0 then
    gain(holder, ...)
  end
end

---@param holder tallow.Record
---@return table[] the items' handles
local function inventory(holder)
  local items = {}
  for i, key in ipairs(engine.inventory(holder.key)) do
    items[i] = registry.objects[key].handle
  end
  return items
end

for name, call in pairs { has = has, gain = gain, inventory = inventory } do
  objects.method({ "actor" }, name, call)
  api[name] = function(...)
    engine.playing(name)
    return call(cast.hero(), ...)
  end
end

function api.consume(id, ...)
  engine.acting("consume")
  engine.put(item_key("consume", id))
  if select("#", ...) > 0 then
    api.consume(...)
  end
end

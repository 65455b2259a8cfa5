-- What the hero carries.

local api = require "tallow.api"
local engine = require "tallow.engine"
local objects = require "tallow.objects"
local registry = require "tallow.registry"

---@param call string
---@param id any
---@return string
local function item_key(call, id)
  return objects.find("item", id, call).key
end

function api.has(id)
  engine.playing("has")
  local object = engine.record(id)
  if object and registry.objects[object.key] == object then
    return engine.held(object.key)
  end
  return engine.held(item_key("has", id))
end

function api.gain(id, ...)
  engine.acting("gain")
  engine.hold(item_key("gain", id))
  if select("#", ...) > 0 then
    api.gain(...)
  end
end

function api.consume(id, ...)
  engine.acting("consume")
  engine.put(item_key("consume", id))
  if select("#", ...) > 0 then
    api.consume(...)
  end
end

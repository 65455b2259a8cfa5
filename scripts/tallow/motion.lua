-- Moving things about in a handler.

local api = require "tallow.api"
local cast = require "tallow.cast"
local engine = require "tallow.engine"
local objects = require "tallow.objects"
local places = require "tallow.places"
local travel = require "tallow.travel"

---@param walker tallow.Record
---@param place any
---@return boolean arrived
local function walk(walker, place)
  engine.acting("walk")
  local room = engine.room_of(walker.key)
  local at, x, y, object = places.find("walk", place, room or engine.here())
  if not room or at ~= room or object and not engine.shown(object.key) then
    return false
  end
  return engine.walk(walker.key, x, y, object and object.kind == "actor" and "beside" or "onto", object and object.key)
end

objects.method({ "actor" }, "walk", walk)

function api.walk(place)
  engine.acting("walk")
  return walk(cast.hero(), place)
end

objects.method(objects.bodies, "move", function(record, place, room)
  engine.acting("move")
  local at, x, y, object
  place = engine.aim(place, room)
  if room ~= nil then
    room = objects.find("room", room, "move").id
    local outer = engine.rescope(false)
    at, x, y, object = places.find("move", place, room)
    engine.rescope(outer)
  else
    local own, is_scenery = engine.room_of(record.key), record.kind == "thing" or record.kind == "exit"
    at, x, y, object = places.find("move", place, is_scenery and own or engine.here(), own)
  end
  local holder = object and not at and engine.holder(object.key)
  if holder then
    at, x, y = engine.spot(holder)
  end
  if object and (not at or room and at ~= room) then
    engine.fail(('move: "%s" is not in %s'):format(object.id, room and ('room "%s"'):format(room) or "any room"))
  end
  ---@cast at string
  if record == cast.hero() then
    return travel.place_hero(at, x, y, true)
  end
  engine.put(record.key, at, x, y)
end)

objects.method(objects.bodies, "is_at", function(record, place)
  local own = engine.room_of(record.key)
  local at, x, y, object = places.find("is_at", place, own or record.room or engine.here(), record.room)
  if not own or at ~= own then
    return false
  end
  engine.pinpoint(record.key)
  if object then
    return engine.overlaps(record.key, object.key)
  end
  return engine.is_at(record.key, x, y)
end)

objects.method({ "actor" }, "face", function(record, toward)
  engine.acting("face")
  if places.steps[toward] then
    return engine.face(record.key, toward)
  end
  local object = places.object(toward, engine.scope()) or places.object(toward, engine.room_of(record.key))
  if object then
    return engine.face_body(record.key, object.key)
  end
  local _, x, y = places.find("face", toward, engine.room_of(record.key) or engine.here())
  engine.face_tile(record.key, x, y)
end)

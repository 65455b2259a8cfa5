-- Reads a place: { x, y }, a marker, a Tiled object's name, an id or an object.

local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"

local places = {}

places.sides = { "north", "east", "south", "west" }

---@type table<string, integer[]>
places.steps = { north = { 0, -1 }, east = { 1, 0 }, south = { 0, 1 }, west = { -1, 0 } }

---The object that a place names in a room, if it names one.
---@param place any
---@param room string|false|nil
---@return tallow.Record?
function places.object(place, room)
  local objects = registry.objects
  if type(place) == "string" then
    return room and objects[room .. "." .. place] or objects[place]
  end
  local record = engine.record(place)
  return record and objects[record.key] == record and record or nil
end

---@param room string
---@return string[]
local function names_in(room)
  local names = engine.markers(room)
  for key, record in pairs(registry.objects) do
    names[#names + 1] = record.room == room and record.id or key
  end
  return names
end

---@param n any
---@return boolean
local function is_whole(n)
  return type(n) == "number" and n % 1 == 0
end

---The tile of a place that is not an object.
---@param place any
---@param room string
---@return integer? x, integer|string y_or_problem, string? hint
function places.tile(place, room)
  local x, y = engine.tile(room, place)
  if x then
    return x, y
  end
  if type(place) == "string" then
    local count
    x, y, count = engine.marker(room, place)
    if not x then
      return nil, ('there is no place "%s" in room "%s"'):format(place, room), engine.suggest(place, names_in(room))
    elseif count > 1 then
      return nil, ('"%s" is on the map of room "%s" %d times'):format(place, room, count), "give each its own marker"
    end
  elseif type(place) == "table" then
    x, y = place[1] or place.x, place[2] or place.y
  end
  if not (is_whole(x) and is_whole(y)) then
    return nil, "expected a place ({ x, y } in whole tiles, a marker or an id), but got " .. mistakes.describe(place)
  end
  local problem = ('%s,%s is off the map of room "%s", which is %dx%d'):format(x, y, room, engine.size(room))
  return nil, problem, "tiles count from 1,1 at the top left"
end

---Finds a place now. A name is looked for in the given room, then in that of the running handler.
---@param call string
---@param place any
---@param room string
---@param ... string|false|nil more rooms to try
---@return string|nil room nil for an object that is nowhere or carried
---@return integer x
---@return integer y
---@return tallow.Record? object
function places.find(call, place, room, ...)
  local found = room
  if type(place) == "string" then
    local rooms = { room, engine.scope(), ... }
    for i = 1, 2 + select("#", ...) do
      local other = rooms[i]
      if other and (registry.objects[other .. "." .. place] or engine.marker(other, place)) then
        found = other
        break
      end
    end
  end
  local object = places.object(place, found)
  if object then
    local at, x, y = engine.spot(object.key)
    return at, x, y, object
  end
  local x, y, hint = places.tile(place, found)
  if not x then
    engine.fail(call .. ": " .. y, hint)
  end
  ---@cast x integer
  ---@cast y integer
  return found, x, y
end

return places

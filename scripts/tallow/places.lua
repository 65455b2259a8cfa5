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
    return room and objects[room .. "." .. place] or objects[place == "hero" and engine.hero() or place]
  end
  local record = engine.record(place)
  return record and objects[record.key] == record and record or nil
end

---@param name string
---@param room? string nil for any
---@return tallow.Problem
local function no_place(name, room)
  local names = {}
  for _, id in ipairs(room and { room } or registry.keys(registry.rooms)) do
    for _, marker in ipairs(engine.markers(id)) do
      names[#names + 1] = marker
    end
  end
  for key, record in pairs(registry.objects) do
    names[#names + 1] = (not room or record.room == room) and record.id or key
  end
  local message = ('there is no place "%s"%s'):format(name, room and (' in room "%s"'):format(room) or "")
  return { message = message, hint = engine.suggest(name, names), missing = name }
end

---Whether a room has a thing or a marker of that name.
---@param room string
---@param name string
---@return boolean
local function has_own(room, name)
  return registry.objects[room .. "." .. name] ~= nil or engine.marker(room, name) ~= nil
end

---@param n any
---@return boolean
local function is_whole(n)
  return type(n) == "number" and n % 1 == 0
end

---The tile of a place that is not an object.
---@param place any
---@param room string
---@return integer? x, integer? y, tallow.Problem?
function places.tile(place, room)
  local x, y = engine.tile(room, place)
  if x then
    return x, y
  end
  local message, hint
  if type(place) == "string" then
    local count
    x, y, count = engine.marker(room, place)
    if not x then
      return nil, nil, no_place(place, room)
    elseif count > 1 then
      message, hint =
        ('"%s" is on the map of room "%s" %d times'):format(place, room, count), "give each its own marker"
    end
  elseif type(place) == "table" then
    x, y = place[1] or place.x, place[2] or place.y
  end
  if not (is_whole(x) and is_whole(y)) then
    message = "expected a place ({ x, y } in whole tiles, a marker or an id), but got " .. mistakes.describe(place)
  elseif not message then
    message = ('%s,%s is off the map of room "%s", which is %dx%d'):format(x, y, room, engine.size(room))
    hint = "tiles count from 1,1 at the top left"
  end
  return nil, nil, { message = message, hint = hint }
end

---What is certain to be wrong with a place, whatever the state of the world.
---@param place any
---@param room? string nil if it may be looked for in any
---@return tallow.Problem?
function places.foresee(place, room)
  if places.object(place, room) then
    return nil
  end
  if room then
    return engine.size(room) and select(3, places.tile(place, room))
  end
  for id in pairs(registry.rooms) do
    if type(place) ~= "string" or has_own(id, place) or not engine.size(id) then
      return nil
    end
  end
  return no_place(place)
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
      if other and has_own(other, place) then
        found = other
        break
      end
    end
  end
  local object = places.object(place, found)
  if object then
    local x, y = engine.doorstep(object.key)
    return engine.room_of(object.key), x, y, object
  end
  local x, y, problem = places.tile(place, found)
  if problem then
    mistakes.raise(problem, call)
  end
  ---@cast x integer
  ---@cast y integer
  return found, x, y
end

return places

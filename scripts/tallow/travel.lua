-- Going from room to room: `go`, exits and edges.

local api = require "tallow.api"
local cast = require "tallow.cast"
local engine = require "tallow.engine"
local objects = require "tallow.objects"
local places = require "tallow.places"
local registry = require "tallow.registry"
local speech = require "tallow.speech"
local text = require "tallow.text"

local travel = {}

travel.fade_ticks = 15

local REFUSAL = text.spoken "I can't go that way."

---Ends what belonged to the last room, once another is in view.
function travel.arrive()
  engine.set("story", "talk", nil)
  engine.set("show", "music", nil)
  engine.report("room", text.name(registry.rooms[engine.here()]))
end

---Puts the hero on a tile of any room at once, or on the nearest one that can be stood on.
---@param room string
---@param x integer
---@param y integer
---@param exact? boolean stand there even if something solid does
function travel.place_hero(room, x, y, exact)
  local from = engine.here()
  if not (exact and engine.floor(room, x, y) or engine.free(room, x, y)) then
    x, y = engine.nearest_free(room, x, y)
  end
  engine.put(engine.hero(), room, x, y)
  if from ~= room then
    travel.arrive()
  end
end

---@param room tallow.Record
---@param x integer
---@param y integer
---@param exact? boolean
local function enter(room, x, y, exact)
  local from = registry.rooms[engine.here()]
  engine.set("story", "talk", nil)
  speech.fire(from, "on_leave")
  engine.fade(1, travel.fade_ticks)
  if engine.here() == room.id then
    engine.report("room", text.name(room))
  end
  travel.place_hero(room.id, x, y, exact)
  engine.reveal(travel.fade_ticks) -- it does not wait, so on_enter can set the scene before it shows
  speech.fire(room, "on_enter")
end

---The tile of an exit that leads back, preferring one of the same name.
---@param room tallow.Record
---@param id? string
---@return integer? x, integer? y
local function way_back(room, id)
  local from, best = engine.here(), nil
  for _, member in ipairs(room.members) do
    if member.kind == "exit" and member.spec.to == from and (not best or member.id == id) then
      best = member
    end
  end
  if not best then
    return
  end
  if engine.room_of(best.key) == room.id then
    return engine.doorstep(best.key)
  end
end

---@param call string
---@param room tallow.Record
---@param place any
local function enter_at(call, room, place)
  local outer = engine.rescope(false) -- the place is one of that room, wherever the handler stands
  local at, x, y, object = places.find(call, place, room.id)
  engine.rescope(outer)
  if at ~= room.id and object then
    engine.fail(('%s: "%s" is not in room "%s"'):format(call, object.id, room.id))
  end
  if object and object.kind == "actor" and object ~= cast.hero() then
    x, y = engine.nearest_free(room.id, x, y, true)
  end
  enter(room, x, y, engine.has_exit(room.id, x, y))
end

function api.go(id, place)
  engine.acting("go")
  local room = objects.find("room", id, "go")
  if place ~= nil then
    return enter_at("go", room, place)
  end
  local x, y
  if not engine.marker(room.id, "@") then
    x, y = way_back(room)
  end
  if x and y then
    return enter(room, x, y, true)
  end
  enter(room, engine.entrance(room.id))
end

---Goes through an exit, or says why not.
---@param exit tallow.Record
function travel.through(exit)
  local spec = exit.spec
  if spec.when ~= nil and not text.field(exit, "when") then
    return speech.run(exit, spec.refuse or REFUSAL, cast.hero(), exit)
  end
  local room = registry.rooms[spec.to]
  if spec.arrive then
    return enter_at("arrive", room, spec.arrive)
  end
  local x, y = way_back(room, exit.id)
  if x and y then
    return enter(room, x, y, true)
  end
  enter(room, engine.entrance(room.id))
end

---The room beyond a side of the hero's room.
---@param side string
---@return tallow.Record?
function travel.beyond(side)
  local edges = registry.rooms[engine.here()].spec.edges
  return edges and registry.rooms[edges[side]]
end

---Walks off a side of the room.
---@param side string
function travel.across(side)
  local room = travel.beyond(side)
  if not room then
    return
  end
  local _, x, y = engine.spot(engine.hero())
  local width, height = engine.size(room.id)
  x = side == "east" and 1 or side == "west" and width or math.min(x, width)
  y = side == "south" and 1 or side == "north" and height or math.min(y, height)
  enter(room, x, y)
end

return travel

-- Gives each thing, item, actor and exit its body on the stage.

local engine = require "tallow.engine"
local lookup = require "tallow.lookup"
local mistakes = require "tallow.mistakes"
local places = require "tallow.places"
local registry = require "tallow.registry"
local schema = require "tallow.schema"

local bodies = {}

local HERO_SPEED, ACTOR_SPEED = 7.5, 3.75 -- tiles a second: two pixels a tick, and one
local REST_SECONDS, REMARK_SECONDS = 0.5, 8
local LONGEST_CHAIN = 16

---Whether one that stands on a tile is solid, unless it says.
bodies.solid = { thing = true, item = false, exit = false }

---Finds a place as it is at the start of the game.
---@param place any
---@param room string
---@param depth? integer
---@return integer? x, integer? y, tallow.Problem?
function bodies.locate(place, room, depth)
  local object = places.object(place, room)
  if not object then
    return places.tile(place, room)
  end
  if (depth or 0) > LONGEST_CHAIN then
    return nil, nil, { message = ('"%s" is placed by its own place'):format(object.id) }
  end
  local x, y = engine.area_start(object)
  if x and object.room == room then
    return x, y
  end
  if object.room ~= room or not object.spec.at then
    return nil, nil, { message = ('"%s" is not in room "%s"'):format(object.id, room) }
  end
  return bodies.locate(object.spec.at, room, (depth or 0) + 1)
end

---@param record tallow.Record
---@param at any
---@return string? room, integer? x, integer? y
local function home(record, at)
  local room = record.room
  if not room then
    if at then
      local hint = "list it inside a room's braces"
      mistakes.report(record, "at", { message = "it has a place but is in no room", hint = hint, code = "unattached" })
    end
    return
  end
  local x, y = engine.tile(room, at) ---@type integer?, integer?
  if x then
    return room, x, y
  end
  if not engine.size(room) then
    return
  end -- the room's own mistake has been noted
  if not at and (schema.setting(record, "area") or schema.setting(record, "hotspot")) then
    x, y = engine.area_start(record)
    return x and room, x, y
  end
  if not at then
    if record.kind == "item" or record.kind == "actor" then
      return
    end
    return mistakes.note(record, nil, "it has no place", "say where it stands: at = { x, y }")
  end
  local problem
  x, y, problem = bodies.locate(at, room)
  if problem then
    return mistakes.report(record, "at", problem, "at")
  end
  return room, x, y
end

---@param record tallow.Record
---@return integer[] x and y of each point in turn
local function patrol(record)
  local points, room = {}, record.room
  if record.spec.patrol and not room then
    mistakes.report(record, "patrol", { message = "it has a patrol but is in no room", code = "unattached" })
  end
  if not room or not engine.size(room) then
    return points
  end
  for _, place in ipairs(record.spec.patrol or {}) do
    local x, y, problem = bodies.locate(place, room)
    if x then
      points[#points + 1], points[#points + 2] = x, y
    else
      mistakes.report(record, "patrol", problem, "patrol")
    end
  end
  return points
end

---@param record tallow.Record
---@return number seconds between remarks; 0 for none
local function remark_seconds(record)
  local remarks = record.spec.remarks
  if not remarks then
    return 0
  end
  local seconds = remarks.every or REMARK_SECONDS
  local sound = #remarks > 0 and type(seconds) == "number" and seconds >= 1
  for field, line in pairs(remarks) do
    sound = sound and (field == "every" or type(field) == "number" and type(line) == "string")
  end
  if sound then
    return seconds
  end
  mistakes.note(record, "remarks", "remarks must be a list of strings, with every = seconds (1 or more) if you like")
  return 0
end

---Turns a schedule's room and place into a tile.
---@param record tallow.Record
---@return (fun(handle: any): table|false|nil)?
local function schedule(record)
  local own = schema.setting(record, "schedule")
  return own
    and function(handle)
      local id, place = own(handle)
      if not id then
        return id
      end
      local room, problem = lookup.record("room", id)
      local x, y
      if room and place == nil then
        x, y = engine.entrance(room.id)
      elseif room then
        x, y, problem = bodies.locate(place, room.id)
      end
      if not room or not x then
        engine.raise(problem --[[@as tallow.Problem]], "schedule", record, "schedule")
      end
      return { room = room and room.id, x = x, y = y }
    end
end

---@param record tallow.Record
local function add_stand(record)
  local stand, room = schema.setting(record, "stand"), record.room
  if stand and not room then
    mistakes.report(record, "stand", { message = "it has a place to stand but is in no room", code = "unattached" })
  elseif stand and room and engine.size(room) then
    local x, y, problem = bodies.locate(stand, room)
    if not x or not y then
      mistakes.report(record, "stand", problem, "stand")
    elseif not engine.floor(room, x, y) then
      mistakes.note(record, "stand", ("stand: %d,%d is in a wall"):format(x, y))
    else
      engine.stand(record.key, x, y)
    end
  end
end

---@param record tallow.Record
local function add_walker(record)
  local spec = record.spec
  if spec.on_see and not spec.sight then
    mistakes.note(record, "on_see", "it has on_see but no sight", "say how far it sees: sight = 4")
  end
  local playable = schema.setting(record, "playable")
  if playable == nil and record == registry.hero then
    playable = true
  end
  registry.cast[record.key] = playable ~= nil or nil
  engine.walker(record, {
    playable = playable,
    schedule = schedule(record),
    speed = spec.speed or playable ~= nil and HERO_SPEED or ACTOR_SPEED,
    rest = spec.rest or REST_SECONDS,
    remarks = remark_seconds(record),
    patrol = patrol(record),
  })
end

---An exit is solid while its `when` is false.
---@param when boolean|function|nil
---@return boolean|function
local function closed(when)
  if type(when) ~= "function" then
    return when == false
  end
  return function()
    return not when()
  end
end

---@param record tallow.Record
function bodies.add(record)
  local spec, kind = record.spec, record.kind
  local solid, at = spec.solid, spec.at
  if kind == "exit" then
    solid = closed(spec.when)
  elseif solid == nil then
    solid = bodies.solid[kind] and (at or schema.setting(record, "area")) ~= nil
  end
  engine.body(record, solid, home(record, at))
  if spec.stand then
    add_stand(record)
  end
  if kind == "actor" then
    add_walker(record)
  end
end

---@param room? string
---@param x? integer
---@param y? integer
function bodies.add_hero(room, x, y)
  local hero = registry.hero
  engine.body(hero, hero.spec.solid, room, x, y)
  add_walker(hero)
  add_stand(hero)
end

return bodies

-- Turns the declarations into the engine's stage, once every file has loaded.

local bodies = require "tallow.bodies"
local declare = require "tallow.declare"
local engine = require "tallow.engine"
local hints = require "tallow.hints"
local index = require "tallow.index"
local lookup = require "tallow.lookup"
local mistakes = require "tallow.mistakes"
local places = require "tallow.places"
local registry = require "tallow.registry"
local schema = require "tallow.schema"
local ui = require "tallow.ui.hooks"

local note = mistakes.note

---Notes a field that names no room.
---@param record tallow.Record
---@param field string
---@param id any
---@return boolean found
local function check_room(record, field, id)
  local room, problem = lookup.record("room", id)
  if problem then
    mistakes.report(record, field, problem)
  end
  return room ~= nil
end

---@param record tallow.Record
local function check_with(record)
  local with = record.spec.with
  if type(with) ~= "table" or schema.is_handler(with) then
    return
  end
  for id, handler in pairs(with) do
    local problem = id ~= 1 and select(2, lookup.record("item", tostring(id)))
    if problem then
      mistakes.report(record, "with." .. tostring(id), problem, "with")
    elseif not schema.is_handler(handler) then
      note(
        record,
        "with." .. tostring(id),
        ("with.%s must be a handler, not %s"):format(id, mistakes.describe(handler))
      )
    end
  end
end

---@param room tallow.Record
local function build_room(room)
  local spec = room.spec
  if spec.map == nil then
    return note(room, nil, "it has no map", "give it rows: map = [[ ... ]]")
  end
  if spec.music == nil then
    spec.music = registry.game.spec.music
  end
  if not engine.room(room, registry.game.spec.tiles) then
    return
  end
  for side, id in pairs(spec.edges or {}) do
    if not places.steps[side] then
      local hint = engine.suggest(tostring(side), places.sides) or "the sides are north, east, south and west"
      note(room, "edges", ('edges: "%s" is not a side'):format(tostring(side)), hint)
    elseif check_room(room, "edges", id) then
      engine.edge(room.id, side, id)
    end
  end
end

---@param room tallow.Record
local function check_clashes(room)
  for _, marker in ipairs(engine.markers(room.id)) do
    local object = registry.objects[room.id .. "." .. marker] or registry.objects[marker]
    local own_shape = object and (object.spec.area == marker or object.spec.hotspot == marker)
    if object and object.key ~= "hero" and not own_shape then
      local problem = ('the id clashes with the place "%s" on the map of room "%s"'):format(marker, room.id)
      note(object, nil, problem, "rename one of them")
    end
  end
end

---@param other tallow.Record an item or an actor
local function check_namesake(other)
  local object = other.room and registry.objects[other.room .. "." .. other.id]
  if object and registry.objects[other.id] == other then
    local message = ("duplicate id; the other is the %s at %s:%d"):format(other.kind, other.file, other.line)
    mistakes.report(object, nil, { message = message, code = "duplicate" })
  end
end

---@param exit tallow.Record
local function check_exit(exit)
  local to, arrive = exit.spec.to, exit.spec.arrive
  if not to then
    return note(exit, nil, "it leads nowhere", 'name a room: to = "hall"')
  end
  if check_room(exit, "to", to) and arrive and engine.size(to) then
    local x, y, problem = bodies.locate(arrive, to)
    if not x or not y then
      return mistakes.report(exit, "arrive", problem, "arrive")
    end
    if type(arrive) == "table" and not engine.floor(to, x, y) then
      note(exit, "arrive", ("arrive: %d,%d is in a wall"):format(x, y))
    end
  end
end

---@param first tallow.Record|nil the first room
---@return string? room, integer? x, integer? y
local function find_start(first)
  local game = registry.game
  if not first then
    local hint = 'declare one: room "hall" { map = [[ ... ]] }'
    return mistakes.report(game, nil, { message = "there are no rooms", hint = hint, code = "unattached" })
  end
  local hero = registry.hero
  local room = game.spec.start or hero.room or first.id
  if not check_room(game, "start", room) or not engine.size(room) then
    return
  end
  local owner, field = game, "start_at"
  if not game.spec.start_at and hero.room == room then
    owner, field = hero, "at"
  end
  if not owner.spec[field] then
    return room, engine.entrance(room)
  end
  local x, y, problem = bodies.locate(owner.spec[field], room)
  if not x or not y then
    return mistakes.report(owner, field, problem, field)
  end
  if engine.floor(room, x, y) then
    return room, x, y
  end
  note(owner, field, ("%s: the hero would start in a wall, at %d,%d"):format(field, x, y), "choose a floor tile")
end

---Settles who is played first: one of the actors, or one whom the game describes.
---@param game tallow.Record
local function choose_hero(game)
  local hero, declared = registry.hero, game.spec.hero
  if type(declared) == "string" then
    local actor, problem = lookup.record("actor", declared)
    if actor then
      registry.hero = actor
      return engine.first_hero(actor.key)
    end
    mistakes.report(game, "hero", problem, "hero")
    declared = nil
  end
  hero.spec, hero.file, hero.line = declared or {}, game.file, game.line
  registry.objects.hero = hero
  schema.check(hero, "hero")
end

---The fields that need more than a body. Most objects have none, and the engine adds those by itself.
local SPECIAL = { "with", "default", "stand", "when" }

---@param found table<string, tallow.Record[]> is given the list of those `with_default`
local function build_objects(found)
  local hero = registry.hero
  found.with_default = {}
  for object in engine.plain_bodies(found.objects, bodies.solid, SPECIAL) do
    local spec = object.spec
    if object ~= hero then
      bodies.add(object)
    end
    if spec.with then
      check_with(object)
    end
    if spec.default then
      table.insert(found.with_default, object)
    end
  end
  for _, exit in ipairs(registry.declared_as.exit) do
    if registry.objects[exit.key] == exit then
      check_exit(exit)
    end
  end
  for _, kind in ipairs { "item", "actor" } do
    for _, object in ipairs(registry.declared_as[kind]) do
      check_namesake(object)
    end
  end
end

return function()
  declare.finish()
  local game, found = registry.game, index.all()
  engine.game(game)
  choose_hero(game)
  check_with(game)
  for _, room in ipairs(found.rooms) do
    build_room(room)
    check_with(room)
    check_clashes(room)
  end
  build_objects(found)
  hints.check()
  bodies.add_hero(find_start(found.rooms[1]))
  if #engine.cast() > 1 or registry.hero.key ~= "hero" then
    engine.follow_hero()
  end
  if not registry.verbs.after and (game.spec.after or registry.room_fields.after) then
    registry.has_after = true
    engine.has_after()
  end
  ui.build(game, found)
  for _, timer in ipairs(found.timers) do
    if not timer.spec.run then
      note(timer, nil, "it has nothing to run", "give it a handler: run = function() ... end")
    end
    engine.timer(timer)
  end
  for _, migration in ipairs(found.migrations) do
    engine.migration(migration)
  end
end

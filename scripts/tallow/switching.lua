-- Changing who is played: the player's `switch`, and `set_hero`.

local api = require "tallow.api"
local cast = require "tallow.cast"
local engine = require "tallow.engine"
local lookup = require "tallow.lookup"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"
local text = require "tallow.text"
local travel = require "tallow.travel"

local switching = {}

---@param actor tallow.Record
local function take_over(actor)
  local from = engine.here()
  if actor == cast.hero() then
    return
  end
  engine.set("story", "talk", nil)
  engine.set_hero(actor.key)
  if engine.here() ~= from then
    travel.arrive()
    engine.reveal(travel.fade_ticks)
  end
end

function api.set_hero(id)
  engine.acting("set_hero")
  mistakes.expect(type(id) == "string" or engine.record(id), "set_hero", "the id of an actor", id)
  local actor, problem = lookup.playable(id)
  if not actor then
    return mistakes.raise(problem, "set_hero")
  end
  if not engine.room_of(actor.key) then
    engine.fail(('set_hero: "%s" is in no room'):format(actor.id), "move them into one first")
  end
  take_over(actor)
end

---The player's command.
---@param key string
function switching.switch(key)
  local actor = registry.objects[key]
  if actor and engine.playable(key) then
    take_over(actor)
    local name = text.source_name(actor) == text.you and actor.id or text.name(actor)
    engine.report("note", api.tr("You are now {name}.", { name = name }))
  end
end

return switching

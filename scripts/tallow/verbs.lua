-- The verbs, and how each finds its handler.

local api = require "tallow.api"
local dialogue = require "tallow.dialogue"
local engine = require "tallow.engine"
local registry = require "tallow.registry"
local schema = require "tallow.schema"
local speech = require "tallow.speech"
local text = require "tallow.text"
local travel = require "tallow.travel"

local verbs = {}

local mark = text.mark

api.verb "walk" { name = mark "Walk" }
api.verb "look" { name = mark "Look", reply = mark "I see nothing special about it.", afar = true }
api.verb "take" { name = mark "Take", reply = mark "There's nothing here that I can take." }
api.verb "use" { name = mark "Use", reply = mark "I can't think how to use that." }
api.verb "talk" { name = mark "Talk", reply = mark "There's no answer." }

local NOTHING_HAPPENS = mark "Nothing happens."
local NO_USE = mark "That doesn't work."
local NOT_WANTED = mark "I don't think they want that."
local ALREADY_HELD = mark "I already have it."
local LOST_SIGHT = mark "I can't see it from here."

---@param item tallow.Record
local function pick_up(item)
  engine.hold(item.key)
  engine.play_sound("pickup")
  engine.report("note", api.tr("Taken: {item}.", { item = item.handle }))
end

---What a verb does to an object by its nature, ahead of any fallback.
---@param verb string
---@param object tallow.Record
---@return fun(object: tallow.Record)?
function verbs.natural(verb, object)
  local kind = object.kind
  if verb == "talk" and kind == "actor" and object.members then
    return dialogue.open
  end
  if object.spec[verb] then
    return nil
  end
  if verb == "take" and kind == "item" then
    return pick_up
  end
  if verb == "use" and kind == "exit" then
    return travel.through
  end
end

local NO_REPLIES = { spec = {} }

---The hero's room, if any room has that field. The solver tries every room for whatever asks.
---@param field string
---@return tallow.Record
local function replying_room(field)
  return registry.room_fields[field] and registry.rooms[engine.here()] or NO_REPLIES
end

---The handler for a verb that is not natural: the object's, the room's, the game's, else the verb's reply.
---@param verb string
---@param object tallow.Record
---@return any handler, tallow.Record owner
function verbs.handler(verb, object)
  if object.spec[verb] then
    return object.spec[verb], object
  end
  for _, owner in ipairs { replying_room(verb), registry.game } do
    if owner.spec[verb] then
      return owner.spec[verb], owner
    end
  end
  local declared = registry.verbs[verb]
  return declared.spec.reply or NOTHING_HAPPENS, declared
end

---A record's handler for an item used on it, if it has one.
---@param owner tallow.Record
---@param item tallow.Record
---@return any handler, boolean? is_catch_all
function verbs.with(owner, item)
  local with = owner.spec.with
  if with and not schema.is_handler(with) then
    return with[item.id] or with[1], not with[item.id]
  end
  return with
end

---Turns the hero to an object, or says that it can no longer be seen.
---@param object tallow.Record
---@return boolean
local function attend(object)
  if engine.held(object.key) then
    return true
  end
  if not engine.in_sight(object.key) then
    speech.say(registry.hero, LOST_SIGHT)
    return false
  end
  engine.face_body("hero", object.key)
  return true
end

---@param verb string
---@param key string
function verbs.apply(verb, key)
  local object = registry.objects[key]
  if not object or not registry.verbs[verb] or not attend(object) then
    return
  end
  if verb == "take" and engine.held(key) then
    return speech.say(registry.hero, ALREADY_HELD)
  end
  local natural = verbs.natural(verb, object)
  if natural then
    return natural(object)
  end
  local handler, owner = verbs.handler(verb, object)
  speech.run(owner, handler, registry.hero, object)
end

---Uses a carried item on something, or gives it.
---@param item_key string
---@param key string
function verbs.combine(item_key, key)
  local item, target, hero = registry.objects[item_key], registry.objects[key], registry.hero
  if not item or not target or not attend(target) then
    return
  end
  local handler, is_catch_all = verbs.with(target, item)
  if not handler or is_catch_all then
    local reverse, also_catch_all = verbs.with(item, target)
    if reverse and not (handler and also_catch_all) and target.kind == "item" and engine.held(key) then
      return speech.run(item, reverse, hero, item, target)
    end
  end
  if handler then
    return speech.run(target, handler, hero, target, item)
  end
  for _, owner in ipairs { replying_room "with", registry.game } do
    handler = verbs.with(owner, item)
    if handler then
      return speech.run(owner, handler, hero, target, item)
    end
  end
  speech.say(hero, target.kind == "actor" and NOT_WANTED or NO_USE)
end

return verbs

-- The built-in verbs, and running the handler that tallow.dispatch finds for a command.

local after = require "tallow.after"
local api = require "tallow.api"
local cast = require "tallow.cast"
local dispatch = require "tallow.dispatch"
local engine = require "tallow.engine"
local registry = require "tallow.registry"
local speech = require "tallow.speech"
local text = require "tallow.text"

local verbs = {}

local mark, spoken = text.mark, text.spoken

api.verb "walk" { name = mark "Walk" }
api.verb "look" { name = mark "Look", reply = spoken "I see nothing special about it.", afar = true }
api.verb "take" { name = mark "Take", reply = spoken "There's nothing here that I can take." }
api.verb "use" { name = mark "Use", reply = spoken "I can't think how to use that." }
api.verb "talk" { name = mark "Talk", reply = spoken "There's no answer." }

local LOST_SIGHT = spoken "I can't see it from here."

---Turns the hero to an object, or says that it can no longer be seen.
---@param object tallow.Record
---@return boolean
local function attend(object)
  if engine.held(object.key) then
    return true
  end
  if not engine.in_sight(object.key) then
    speech.say(cast.hero(), LOST_SIGHT)
    return false
  end
  engine.face_body(engine.hero(), object.key)
  return true
end

---@param answer tallow.Answer
local function run(answer)
  after.request()
  if answer.rule.natural then
    return answer.handler(answer.subject, answer.other)
  end
  speech.run(answer.owner, answer.handler, cast.hero(), answer.subject, answer.other)
end

---@param verb string
---@param key string
function verbs.apply(verb, key)
  local object = registry.objects[key]
  if object and registry.verbs[verb] and attend(object) then
    run(dispatch.now(verb, object))
  end
end

---Uses a carried item on something, or gives it.
---@param item_key string
---@param key string
function verbs.combine(item_key, key)
  local item, target = registry.objects[item_key], registry.objects[key]
  if item and target and attend(target) then
    run(dispatch.now("with", target, item))
  end
end

return verbs

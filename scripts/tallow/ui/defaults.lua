-- What a click does to an object when no verb is chosen, and what else could be done to it.

local dispatch = require "tallow.dispatch"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"
local schema = require "tallow.schema"
local text = require "tallow.text"

local defaults = {}

local BY_KIND = { actor = "talk", item = "take", exit = "walk" }

---@param object tallow.Record
---@return string a verb, or "hold" for a carried item that is to be taken in hand
function defaults.verb(object)
  local verb = schema.setting(object, "default") and text.field(object, "default")
  if verb and not registry.verbs[verb] then
    mistakes.blame(object, "default", ("default gave %s, not a verb's id"):format(mistakes.describe(verb)))
  end
  if engine.held(object.key) and (not verb or verb == "take" or verb == "walk") then
    return "hold"
  end
  return verb or BY_KIND[object.kind] or object.spec.use and "use" or "look"
end

---Whether the object has an answer of its own to a verb, or would get one that can change the game.
---@param object tallow.Record
---@param verb string
---@return boolean
local function answers(object, verb)
  local spec = object.spec
  if verb == "walk" then
    local walked_on = object.kind == "exit"
      or spec.on_step
      or spec.on_step_off
      or spec.solid ~= nil and spec.solid ~= true
    return walked_on and not engine.held(object.key)
  end
  local answer = dispatch.now(verb, object)
  local rule = answer.rule
  return not rule.leaves and not rule.when and (rule.on == "target" or type(answer.handler) == "function")
end

---With no verb bar these are offered beside an object, so that the player can give every command that
---the solver may count on.
---@param object tallow.Record
---@return string[] others the verbs that neither a click nor a look gives, and perhaps "hold"
function defaults.others(object)
  local usual, others = defaults.verb(object), {}
  if engine.held(object.key) and usual ~= "hold" then
    others[1] = "hold"
  end
  for _, verb in ipairs(registry.verb_list) do
    local id = verb.id
    if id ~= usual and id ~= "look" and (id ~= "use" or usual ~= "hold") and answers(object, id) then
      others[#others + 1] = id
    end
  end
  return others
end

return defaults

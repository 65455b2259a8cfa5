-- Plans what a command means, whether it was clicked or typed. Nothing here changes the world.

local api = require "tallow.api"
local dispatch = require "tallow.dispatch"
local engine = require "tallow.engine"
local nouns = require "tallow.nouns"
local parser = require "tallow.parser"
local registry = require "tallow.registry"
local routes = require "tallow.routes"

---What a player asks for: see story.Command in Go.
---@class tallow.Command
---@field kind "verb"|"combine"|"walk"|"head"|"wait"|"switch"
---@field verb? string
---@field target? string a key
---@field item? string a key
---@field x? integer
---@field y? integer
---@field side? string
---@field ticks? integer

---@class tallow.Plan
---@field command? tallow.Command as a walkthrough is to hold it, with the shortest ids
---@field refusal? string why it cannot be done
---@field reply? string the answer to a question
---@field target? string the key of what to walk to first; else x and y, if given
---@field x? integer
---@field y? integer
---@field reach? "onto"|"beside"|"nearest"
---@field action? string[] what runs on arrival
---@field otherwise? string[] what runs if there is no way

local commands = {}

---@param plan tallow.Plan
---@param object tallow.Record
---@return tallow.Plan
local function approach(plan, object)
  if not engine.held(object.key) then
    plan.target, plan.reach, plan.otherwise = object.key, "beside", { "no_way" }
  end
  return plan
end

---@type table<string, fun(command: table): tallow.Plan>
local planners = {
  wait = function(command)
    return { command = command }
  end,
  walk = function(command)
    return routes.to_tile(command.x, command.y)
  end,
  head = function(command)
    return routes.straight(command.side)
  end,
}

function planners.verb(command)
  local verb = command.verb
  local object, refusal = nouns.by_key(command.target, verb == "walk")
  if not object or not registry.verbs[verb] then
    return { refusal = refusal }
  end
  local plan = { action = { "verb", verb, object.key } }
  if verb == "walk" or dispatch.now(verb, object).rule.leaves then
    plan = routes.to_object(object)
  elseif not registry.verbs[verb].spec.afar then
    approach(plan, object)
  end
  plan.command = { kind = "verb", verb = verb, target = nouns.word(object) }
  return plan
end

function planners.combine(command)
  local item, no_item = nouns.by_key(command.item)
  local target, no_target = nouns.by_key(command.target)
  if not item or not target then
    return { refusal = no_item or no_target }
  end
  if item == target then
    return { refusal = api.tr "That takes two different things." }
  end
  local said = { kind = "combine", item = nouns.word(item), target = nouns.word(target) }
  if not engine.held(item.key) then
    return { command = said, action = { "not_held" } }
  end
  return approach({ command = said, action = { "with", item.key, target.key } }, target)
end

function planners.switch(command)
  local actor = registry.objects[command.target]
  if not actor or not engine.playable(actor.key) then
    return { refusal = parser.cannot_switch(actor) }
  end
  local said = { kind = "switch", target = actor.key, verb = parser.switch_word() }
  return { command = said, action = { "switch", actor.key } }
end

---@param command tallow.Command
---@return tallow.Plan
function commands.plan(command)
  return planners[command.kind] and planners[command.kind](command) or {}
end

---@param line string
---@return tallow.Plan
function commands.plan_text(line)
  local reading = parser.read(line)
  return reading.kind and commands.plan(reading) or { refusal = reading.refusal, reply = reading.reply }
end

return commands

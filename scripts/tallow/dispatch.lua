-- How a command finds its handler: the first rule that offers one answers it. Play, planning and
-- the solver's list of moves all ask `find`, so a rule added here is known to all three.

local api = require "tallow.api"
local dialogue = require "tallow.dialogue"
local engine = require "tallow.engine"
local registry = require "tallow.registry"
local schema = require "tallow.schema"
local text = require "tallow.text"
local travel = require "tallow.travel"

---A rule reads the declaration that it is `on`, and never the world.
---@class tallow.Rule
---@field on "target"|"item"|"room"|"game"|"verb" whose declaration it reads
---What it offers is a handler; or for two objects, some by the other's id.
---@field offer fun(owner: tallow.Record, verb: string): any, table<string, any>?
---@field when? "carried"|"playable" it holds only while the target is that
---@field natural? boolean the handler is the library's, and is given records
---@field leaves? boolean the hero walks through the target instead

---What `find` may ask of the world. It asks no more than it must, as the solver tries every answer.
---@class tallow.Situation
---@field room fun(): tallow.Record?
---@field is fun(object: tallow.Record, what: string): boolean

---@class tallow.Answer
---@field rule tallow.Rule
---@field owner tallow.Record
---@field handler any
---@field subject tallow.Record what the handler is given first
---@field other? tallow.Record and second

local dispatch = {}

local spoken = text.spoken

local NOTHING_HAPPENS = spoken "Nothing happens."
local NO_USE = spoken "That doesn't work."
local NOT_WANTED = spoken "I don't think they want that."
local ALREADY_HELD = spoken "I already have it."

---@param item tallow.Record
local function pick_up(item)
  engine.hold(item.key)
  engine.play_sound("pickup")
  engine.report("note", api.tr("Taken: {item}.", { item = item.handle }))
end

---@param verb string
---@param kind string
---@param handler any
---@return fun(owner: tallow.Record, verb: string): any
local function only(verb, kind, handler)
  return function(owner, asked)
    return asked == verb and owner.kind == kind and handler
  end
end

local function topics(owner, verb)
  return verb == "talk" and owner.kind == "actor" and owner.members and dialogue.open
end

local function declared(owner, verb)
  return owner.spec[verb]
end

local function last_reply(verb)
  return verb.spec.reply or NOTHING_HAPPENS
end

---For a verb on one object.
---@type tallow.Rule[]
local VERB_RULES = {
  { on = "target", offer = only("take", "item", ALREADY_HELD), when = "carried" },
  { on = "target", offer = topics, natural = true },
  { on = "target", offer = declared },
  { on = "target", offer = only("take", "item", pick_up), natural = true },
  { on = "target", offer = only("use", "exit", travel.through), natural = true, leaves = true },
  { on = "room", offer = declared },
  { on = "game", offer = declared },
  { on = "verb", offer = last_reply },
}

---A `with` that is one handler, or the entries of a table that name the other object.
local function specific(owner)
  local with = owner.spec.with
  if schema.is_handler(with) then
    return with
  end
  return nil, with
end

---The unnamed entry of a table.
local function catch_all(owner)
  local _, named = specific(owner)
  return named and named[1]
end

---@param actor tallow.Record
---@param item tallow.Record
local function hand_over(actor, item)
  engine.hold(item.key, actor.key)
  engine.play_sound("pickup")
  engine.report("note", api.tr("Given to {name}: {item}.", { name = actor.handle, item = item.handle }))
end

local function handing_over(target)
  return registry.cast[target.key] and hand_over
end

local function refusal(target)
  return target.kind == "actor" and NOT_WANTED or NO_USE
end

---For an item used on something, or given to someone.
---@type tallow.Rule[]
local WITH_RULES = {
  { on = "target", offer = specific },
  { on = "item", offer = specific, when = "carried" },
  { on = "target", offer = catch_all },
  { on = "item", offer = catch_all, when = "carried" },
  { on = "target", offer = handing_over, when = "playable", natural = true },
  { on = "room", offer = specific },
  { on = "room", offer = catch_all },
  { on = "game", offer = specific },
  { on = "game", offer = catch_all },
  { on = "target", offer = refusal },
}

---@param verb string "with" for two objects
---@return tallow.Rule[]
function dispatch.rules(verb)
  return verb == "with" and WITH_RULES or VERB_RULES
end

---@param object tallow.Record
---@param what string a rule's `when`
---@return boolean
function dispatch.could_be(object, what)
  return what == "carried" and object.kind == "item" or what == "playable" and registry.cast[object.key] == true
end

---@param verb string "with" for two objects
---@param target tallow.Record
---@param item tallow.Record?
---@param situation tallow.Situation
---@return tallow.Answer
function dispatch.find(verb, target, item, situation)
  for _, rule in ipairs(dispatch.rules(verb)) do
    local on, subject, other = rule.on, target, item
    if on == "item" and item then
      subject, other = item, target
    end
    ---@type tallow.Record?
    local owner = on == "game" and registry.game or on == "verb" and registry.verbs[verb] or subject
    if on == "room" then
      owner = registry.room_fields[verb] and situation.room() or nil
    end
    if owner then
      local handler, named = rule.offer(owner, verb)
      handler = handler or other and named and named[other.id]
      if handler and (not rule.when or dispatch.could_be(target, rule.when) and situation.is(target, rule.when)) then
        return { rule = rule, owner = owner, handler = handler, subject = subject, other = other }
      end
    end
  end
  error("no rule answers " .. verb)
end

---@type tallow.Situation
local PRESENT = {
  room = function()
    return registry.rooms[engine.here()]
  end,
  is = function(object, what)
    return (what == "carried" and engine.held or engine.playable)(object.key)
  end,
}

---`find` in the world as it is.
---@param verb string
---@param target tallow.Record
---@param item? tallow.Record
---@return tallow.Answer
function dispatch.now(verb, target, item)
  return dispatch.find(verb, target, item, PRESENT)
end

return dispatch

-- Conversations. The open one is state: the key of the actor, or of the topic whose own topics are open.

local api = require "tallow.api"
local cast = require "tallow.cast"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local objects = require "tallow.objects"
local registry = require "tallow.registry"
local speech = require "tallow.speech"
local text = require "tallow.text"

local dialogue = {}

local GOODBYE, BACK = text.mark "Goodbye", text.mark "Back"

---@param record tallow.Record an actor or a topic
---@return tallow.Record
local function actor_of(record)
  return record.parent and actor_of(record.parent) or record
end

---The actor or topic whose topics are open, if that actor is still here.
---@return tallow.Record?
local function open_level()
  local key = engine.get("story", "talk")
  local level = registry.topics[key] or registry.objects[key]
  if not level or not level.members then
    return nil
  end
  local actor = actor_of(level)
  return engine.room_of(actor.key) == engine.here() and engine.shown(actor.key) and level or nil
end

---@param key string|nil
local function set_level(key)
  engine.set("story", "talk", key)
  if key and not open_level() then
    engine.set("story", "talk", nil)
  end
end

function api.end_talk()
  engine.acting("end_talk")
  set_level(nil)
end

---Runs an actor's greeting, if it has one, and opens its topics.
---@param actor tallow.Record
function dialogue.open(actor)
  engine.face_body(actor.key, engine.hero())
  engine.set("story", "talk", actor.key)
  speech.fire(actor, "talk")
  set_level(engine.get("story", "talk"))
end

objects.method({ "actor" }, "open_topics", function(actor)
  engine.acting("open_topics")
  mistakes.expect(actor.members ~= nil, "open_topics", "an actor with topics", actor.id)
  set_level(actor.key)
end)

---@param topic tallow.Record
---@return boolean
function dialogue.offered(topic)
  if topic.spec.once and engine.get("topic", topic.key) then
    return false
  end
  local when = topic.spec.when
  if type(when) ~= "function" then
    return when ~= false
  end
  return engine.read("when", topic.room, when, actor_of(topic).handle) and true or false
end

---The id of the option that closes a level of topics.
---@param level tallow.Record
---@return string
function dialogue.leave_id(level)
  return level.parent and BACK or GOODBYE
end

---@return { id: string, text: string, asked: boolean?, action: string[] }[]?
function dialogue.menu()
  local level = open_level()
  if not level then
    return nil
  end
  local options = {}
  for _, topic in ipairs(level.members) do
    if dialogue.offered(topic) then
      local shown = topic.spec.name == nil and topic.spec.ask and engine.translate(topic.spec.ask) or text.name(topic)
      local asked = not topic.members and engine.get("asked", topic.key)
      options[#options + 1] = { id = topic.id, text = shown, asked = asked, action = { "topic", topic.key } }
    end
  end
  local leave = dialogue.leave_id(level)
  options[#options + 1] = { id = leave, text = engine.translate(leave), action = { "leave_topic" } }
  return options
end

---@param key string
function dialogue.discuss(key)
  local topic = registry.topics[key]
  if not topic then
    return
  end
  local actor = actor_of(topic)
  engine.set("asked", key, true)
  if topic.spec.once then
    engine.set("topic", key, true)
  end
  if topic.spec.ask then
    speech.say(cast.hero(), topic.spec.ask)
  end
  speech.run(topic, topic.spec.reply, actor, actor)
  local level = engine.get("story", "talk")
  set_level(level and topic.members and key or level)
end

function dialogue.leave()
  local level = open_level()
  set_level(level and level.parent and level.parent.key or nil)
end

return dialogue

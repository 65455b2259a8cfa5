-- Speaking, asking, and running a handler, which may be no more than a line to say.

local api = require "tallow.api"
local cast = require "tallow.cast"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local objects = require "tallow.objects"
local registry = require "tallow.registry"
local shapes = require "tallow.shapes"
local text = require "tallow.text"

local speech = {}

---@class tallow.Line
---@field text string as it is shown
---@field source string as it is written
---@field context? string
---@field styling any
---@field speaker? string a key; none for the narrator
---@field name? string the speaker's
---@field mood? string
---@field ambient? boolean no handler waits for it

---@param call string
---@param speaker tallow.Record?
---@param message any
---@param values? table
---@return tallow.Line
local function line_of(call, speaker, message, values)
  local shown, source, styling = text.render(call, message, values, speaker and speaker.key)
  local mood = values and type(values.mood) == "string" and not source:find("{mood}", 1, true) and values.mood
  return {
    text = shown,
    source = source,
    context = type(message) == "table" and message.context or nil,
    styling = styling,
    speaker = speaker and speaker.key,
    name = speaker and text.name(speaker),
    mood = mood or nil,
    ambient = call == "remark",
  }
end

---@param speaker tallow.Record
---@param message any
---@param values? table
function speech.say(speaker, message, values)
  engine.acting("say")
  engine.speak(line_of("say", speaker, message, values))
end

---@param speaker tallow.Record
---@param message any
---@param values? table
local function remark(speaker, message, values)
  engine.acting("remark")
  engine.speak(line_of("remark", speaker, message, values))
end

objects.method(objects.bodies, "say", speech.say)
objects.method(objects.bodies, "remark", remark)

function api.say(message, values)
  speech.say(cast.hero(), message, values)
end

function api.remark(message, values)
  remark(cast.hero(), message, values)
end

function api.card(message, values)
  engine.acting("card")
  engine.speak(line_of("card", nil, message, values))
end

---Says the next line of a `vary`. Its counter goes by the first line and the subject, never by position.
---@param speaker tallow.Record
---@param lines table
---@param subject any
local function say_next(speaker, lines, subject)
  engine.acting("vary")
  local record = engine.record(subject)
  local counter = "vary:" .. (record and record.key or "") .. ":" .. text.source("vary", lines[1])
  local said = tonumber(engine.get("show", counter)) or 0
  engine.set("show", counter, said + 1)
  speech.say(speaker, lines[lines.loop == false and math.min(said + 1, #lines) or said % #lines + 1] or lines[1])
end

shapes.vary.__call = function(lines, subject)
  say_next(cast.hero(), lines, subject)
end

function api.vary(lines)
  mistakes.expect(type(lines) == "table" and #lines > 0, "vary", "a list of lines", lines)
  local copy = { loop = lines.loop }
  for i, line in ipairs(lines) do
    text.source("vary", line)
    copy[i] = line
  end
  return setmetatable(copy, shapes.vary)
end

---Runs a handler, in which the ids of things mean those of the room where it was declared.
---@param owner tallow.Record
---@param handler any nil does nothing
---@param speaker tallow.Record who says it, if it is only words
---@param subject tallow.Record
---@param other? tallow.Record
function speech.run(owner, handler, speaker, subject, other)
  engine.cover(owner, handler)
  if type(handler) == "function" then
    local outer = engine.rescope(owner.room)
    handler(subject.handle, other and other.handle)
    engine.rescope(outer)
  elseif getmetatable(handler) == shapes.vary then
    say_next(speaker, handler, subject.handle)
  elseif handler then
    speech.say(speaker, handler)
  end
end

---Runs one of a record's own handlers, if it has it.
---@param record tallow.Record
---@param field string
function speech.fire(record, field)
  speech.run(record, record.spec[field], cast.hero(), record)
end

function api.choose(choices, values)
  engine.acting("choose")
  mistakes.expect(type(choices) == "table" and #choices > 0, "choose", "a list of options", choices)
  local options, numbers = {}, {}
  for number = 1, #choices do
    local shown, source = text.render("choose", choices[number], values)
    local id = engine.source_of(source)
    while numbers[id] do
      id = id .. "'"
    end
    options[number], numbers[id] = { id = id, text = shown }, number
  end
  return numbers[engine.ask { options = options }]
end

---An actor's idle remark.
---@param key string
---@param turn integer from 0
---@return tallow.Line
function speech.idle_remark(key, turn)
  local actor = registry.objects[key]
  local remarks = actor.spec.remarks
  return line_of("remark", actor, remarks[turn % #remarks + 1])
end

return speech

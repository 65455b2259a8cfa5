-- Puts the solver's next step into words: the author's if there are any.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local places = require "tallow.places"
local registry = require "tallow.registry"
local text = require "tallow.text"

local hints = {}

local tr, mark = api.tr, text.mark

local VERB_HINTS = {
  look = mark "Try looking at {first}.",
  take = mark "Try taking {first}.",
  use = mark "Try using {first}.",
  talk = mark "Try talking to {first}.",
}
local ANY_VERB_HINT = mark "Try this: {verb} {first}."

---@return boolean
function hints.allowed()
  return registry.game.spec.hints ~= false
end

---@param key any
---@param ids table<string, boolean> every way to write an object
---@return string? problem, string? hint
local function unusable(key, ids)
  if key == "wait" or registry.topics[key] then
    return
  end
  local verb, rest = tostring(key):match("^(%S+) (.+)")
  if not verb then
    return "is not a command or a topic", engine.suggest(tostring(key), registry.keys(registry.topics))
  end
  if not registry.verbs[verb] and verb ~= "give" then
    return "has no known verb", engine.suggest(verb, registry.keys(registry.verbs))
  end
  if ids[rest] or verb == "walk" and places.steps[rest] then
    return
  end
  local first, second = rest:match(verb == "give" and "^(.-) to (.+)" or "^(.-) on (.+)")
  local unknown = ids[first] and second or first or rest
  if ids[unknown] then
    return
  end
  return ('names no object "%s"'):format(unknown), engine.suggest(unknown, registry.keys(ids --[[@as table]]))
end

---Notes each of the game's hints that could never be shown.
function hints.check()
  local game, ids = registry.game, {}
  if type(game.spec.hints) ~= "table" then
    return
  end
  for key, object in pairs(registry.objects) do
    ids[key], ids[object.id] = true, true
  end
  for key, words in pairs(game.spec.hints) do
    local problem, hint = unusable(key, ids)
    local lines = type(words) == "table" and words or { words }
    for i = 1, math.max(#lines, 1) do
      if type(lines[i]) ~= "string" then
        problem = problem or "must be a string or a list of strings"
      end
    end
    if problem then
      mistakes.note(game, "hints", ('hints: "%s" %s'):format(tostring(key), problem), hint)
    end
  end
end

---@param topic tallow.Record
---@return tallow.Record
local function speaker(topic)
  return topic.parent and speaker(topic.parent) or topic
end

---The ways in which an author may write a command: `%1` and `%2` stand for its objects.
---@param action string[]
---@return string[] patterns, tallow.Record? first, tallow.Record? second
local function spellings(action)
  local kind, objects = action[1], registry.objects
  if kind == "verb" then
    return { action[2] .. " %1" }, objects[action[3]]
  end
  if kind == "with" then
    return { "use %1 on %2", "give %1 to %2", "use %2 on %1" }, objects[action[2]], objects[action[3]]
  end
  if kind == "topic" then
    return { action[2], "talk %1" }, speaker(registry.topics[action[2]])
  end
  if kind == "edge" then
    return { "walk " .. action[2] }
  end
  if kind == "timer" then
    return { "wait" }
  end
  return { "walk %1", "use %1" }, objects[action[#action]]
end

---@param action string[]
---@return string|string[]|nil
local function authors_words(action)
  local written = registry.game.spec.hints
  if type(written) ~= "table" then
    return nil
  end
  local patterns, first, second = spellings(action)
  local objects = { ["1"] = first, ["2"] = second }
  for _, pattern in ipairs(patterns) do
    for _, field in ipairs { "key", "id" } do
      local words = written[pattern:gsub("%%([12])", function(n)
        return objects[n] and objects[n][field]
      end)]
      if words then
        return words
      end
    end
  end
end

---@type table<string, fun(values: table, word: string): string>
local stock = {
  verb = function(values, verb)
    values.verb = text.name(registry.verbs[verb])
    return tr(VERB_HINTS[verb] or ANY_VERB_HINT, values)
  end,
  with = function(values)
    return tr("Try using {first} on {second}.", values)
  end,
  topic = function(values, key)
    local topic = registry.topics[key]
    values.topic = topic.spec.name == nil and topic.spec.ask and engine.translate(topic.spec.ask) or text.name(topic)
    return tr('Try talking to {first}: "{topic}"', values)
  end,
  edge = function(values, side)
    values.side = tr(side)
    return tr("Try going {side}.", values)
  end,
  timer = function()
    return tr "Try waiting for a while."
  end,
  see = function(values)
    return tr("Try letting {first} see you.", values)
  end,
}

---@type table<string, fun(): string>
local excuses = {
  stuck = function()
    return tr "The game can no longer be won from here. Undo, or load an earlier save."
  end,
  over = function()
    return tr "The game is over."
  end,
  unknown = function()
    return tr "There is no hint for now."
  end,
}

---@param action string[] what to do next, or one of the excuses
---@param room? string where, if not in the hero's room
---@param asked integer how often this hint has been given before
---@return string
function hints.words(action, room, asked)
  if excuses[action[1]] then
    return excuses[action[1]]()
  end
  local words = authors_words(action)
  if type(words) == "table" then
    words = words[math.min(asked + 1, #words)]
  end
  if type(words) == "string" then
    return tr(words)
  end
  local _, first, second = spellings(action)
  local values = { first = first and text.name(first), second = second and text.name(second) }
  local hint = stock[action[1]] and stock[action[1]](values, action[2]) or tr("Try walking to {first}.", values)
  if not room then
    return hint
  end
  return tr("{hint} ({room})", { room = text.name(registry.rooms[room]), hint = hint })
end

return hints

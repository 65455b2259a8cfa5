-- Puts the solver's next step into words: the author's if there are any.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local parser = require "tallow.parser"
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

---Whether an author's word means an object.
---@param word string
---@param object tallow.Record?
---@return boolean
local function means(word, object)
  return object ~= nil and (word == object.key or word == object.id)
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
  if not registry.verbs[verb] and verb ~= "give" and verb ~= "switch" then
    return "has no known verb", engine.suggest(verb, registry.keys(registry.verbs))
  end
  if ids[rest] or verb == "walk" and places.steps[rest] then
    return
  end
  local unknown = rest
  for _, pair in ipairs(parser.halves(rest)) do
    if ids[pair[1]] and ids[pair[2]] then
      return
    end
    unknown = ids[pair[1]] and pair[2] or pair[1]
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
    local lines = text.list(words)
    for i = 1, math.max(#lines, 1) do
      if not text.is_words(lines[i]) then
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

---The objects that an action is about, and the verbs by which an author's key may name it.
---@param action string[]
---@return table<string, boolean> verbs, tallow.Record? first, tallow.Record? second
local function parts(action)
  local kind, objects = action[1], registry.objects
  if kind == "verb" then
    return { [action[2]] = true }, objects[action[3]]
  elseif kind == "with" then
    return { use = true, give = true }, objects[action[2]], objects[action[3]]
  elseif kind == "topic" then
    return { talk = true }, speaker(registry.topics[action[2]])
  elseif kind == "switch" then
    return { switch = true }, objects[action[2]]
  elseif kind == "edge" or kind == "timer" then
    return {}
  end
  return { walk = true, use = true }, objects[action[#action]]
end

---How well an author's key names an action; 0 for not at all.
---@param key string
---@param action string[]
---@return integer
local function fit(key, action)
  local kind, verbs, first, second = action[1], parts(action)
  if kind == "topic" and key == action[2] or kind == "edge" and key == "walk " .. action[2] then
    return 3
  end
  local verb, rest = key:match("^(%S+) (.+)")
  if not verbs[verb] then
    return kind == "timer" and key == "wait" and 3 or 0
  end
  for _, pair in ipairs(second and parser.halves(rest) or {}) do
    if means(pair[1], first) and means(pair[2], second) then
      return 2
    elseif means(pair[2], first) and means(pair[1], second) then
      return 1
    end
  end
  return first and not second and means(rest, first) and (rest == first.key and 2 or 1) or 0
end

---@param action string[]
---@return string|string[]|nil
local function authors_words(action)
  local written, best, chosen = registry.game.spec.hints, 0, nil
  if type(written) ~= "table" then
    return nil
  end
  for key, words in pairs(written) do
    local score = fit(key, action)
    if score > best then
      best, chosen = score, words
    end
  end
  return chosen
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
  switch = function(values)
    return tr("Try switching to {first}.", values)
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

---The built-in hints for an action, gentlest first: the place, the thing, and the command.
---@param action string[]
---@param room? string
---@param x? integer
---@param y? integer
---@return string[]
local function built_in(action, room, x, y)
  local _, first, second = parts(action)
  local values = { first = first and text.name(first), second = second and text.name(second), x = x, y = y }
  local hint = stock[action[1]] and stock[action[1]](values, action[2]) or tr("Try walking to {first}.", values)
  values.hint, values.room, values.thing = hint, room and text.name(registry.rooms[room]), values.second or values.first
  if x then
    values.hint = tr("{hint} Stand at {x},{y} first.", values)
  end
  local command = room and tr("{hint} ({room})", values) or values.hint
  if action[1] == "switch" then
    return { tr "Someone else might get further.", command }
  elseif not first then
    return { command }
  end
  local subject = second or first
  local place
  if room then
    place = tr("There is something to do elsewhere: {room}.", values)
  elseif engine.held(subject.key) then
    place = tr "Think about what you are carrying."
  else
    place = tr "There is something to do here."
  end
  return { place, tr("Think about {thing}.", values), command }
end

---@param action string[] what to do next, or one of the excuses
---@param room? string where, if not in the hero's room
---@param asked integer how often this hint has been given before
---@param x? integer the tile to do it from, if that matters
---@param y? integer
---@return string
function hints.words(action, room, asked, x, y)
  if excuses[action[1]] then
    return excuses[action[1]]()
  end
  local words = text.list(authors_words(action))
  if words[1] then
    return tr(words[math.min(asked + 1, #words)])
  end
  words = built_in(action, room, x, y)
  return words[math.min(asked + 1, #words)]
end

return hints

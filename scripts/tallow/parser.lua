-- Reads typed text as a command. This is the one place that does. Nothing here changes the world.

local api = require "tallow.api"
local cast = require "tallow.cast"
local engine = require "tallow.engine"
local nouns = require "tallow.nouns"
local places = require "tallow.places"
local registry = require "tallow.registry"
local survey = require "tallow.survey"
local text = require "tallow.text"

---A command, or else the words that the text gets instead.
---@class tallow.Reading: tallow.Command
---@field kind? string
---@field refusal? string why it was not understood
---@field reply? string the answer to a question

local parser = {}

local tr, fold = api.tr, engine.fold

local LONGEST_COMMAND, LONGEST_WAIT = 1000, 3600

---It means switch even in a game that has a verb of that name, since a verb's id is one word.
local SWITCH = "play as"

local SYNONYMS = {
  l = "look",
  x = "look",
  examine = "look",
  ["look at"] = "look",
  get = "take",
  ["pick up"] = "take",
  ["talk to"] = "talk",
  go = "walk",
  ["go to"] = "walk",
  ["walk to"] = "walk",
  i = "inventory",
  ["?"] = "help",
  give = "give",
  inventory = "inventory",
  wait = "wait",
  help = "help",
}

---@param word string
---@return string? side
local function side_named(word)
  word = fold(word)
  for _, side in ipairs(places.sides) do
    if word == side or word == fold(tr(survey.side_names[side])) then
      return side
    end
  end
end

---@param verb string
---@param object tallow.Record?
---@param refusal string?
---@return tallow.Reading
local function verb_on(verb, object, refusal)
  return object and { kind = "verb", verb = verb, target = object.key } or { refusal = refusal }
end

---@param where string
---@return tallow.Reading
local function read_walk(where)
  local x, y = where:match("^(%-?%d%d?%d?%d?%d?)[ ,]+(%-?%d%d?%d?%d?%d?)$")
  if x then
    return { kind = "walk", x = tonumber(x), y = tonumber(y) }
  end
  local present, side = nouns.present(), side_named(where)
  local object = nouns.find(where, present, true)
  if object then
    return verb_on("walk", object)
  end
  if side then
    return { kind = "head", side = side }
  end
  local marker_x, marker_y, count = engine.marker(engine.here(), where)
  if marker_x and count == 1 then
    return { kind = "walk", x = marker_x, y = marker_y }
  end
  return verb_on("walk", nouns.find(where, present))
end

---Each way to read some words as "X on Y", since a name may contain a joining word.
---@param words string
---@return { [1]: string, [2]: string }[]
function parser.halves(words)
  local halves = {}
  for from, word, to in words:gmatch("()(%S+)()") do
    word = fold(word)
    if (word == "on" or word == "with" or word == "to") and from > 1 and to <= #words then
      halves[#halves + 1] = { words:sub(1, from - 2), words:sub(to + 1) }
    end
  end
  return halves
end

---@param first string
---@param second string
---@param exact? boolean
---@return tallow.Reading?
local function read_halves(first, second, exact)
  local at_hand = nouns.at_hand()
  local item, refusal = nouns.find(first, nouns.held(), true)
  if not item then
    item, refusal = nouns.find(first, at_hand, exact)
  end
  local target
  if item then
    target, refusal = nouns.find(second, at_hand, exact)
  end
  if not item or not target then
    return refusal and { refusal = refusal }
  end
  return { kind = "combine", item = item.key, target = target.key }
end

---@param rest string
---@return tallow.Reading?
local function read_pair(rest)
  for _, exact in ipairs { true, false } do
    for _, half in ipairs(parser.halves(rest)) do
      local reading = read_halves(half[1], half[2], exact)
      if reading then
        return reading
      end
    end
  end
end

---The commands that are not verbs. A game's verb of the same name hides one.
---@type table<string, fun(rest: string): tallow.Reading>
local readers = {
  inventory = function()
    return { reply = survey.inventory() }
  end,
  help = function()
    return { reply = survey.help(parser.switch_word()) }
  end,
  give = function(rest)
    return read_pair(rest) or { refusal = tr "Say what to give, and to whom: give X to Y." }
  end,
}

function readers.wait(rest)
  local seconds = rest == "" and 1 or rest:find("^[%d.]+$") and tonumber(rest)
  if not seconds or seconds > LONGEST_WAIT then
    return { refusal = tr("Say how many seconds to wait, up to {n}: wait 2.", { n = LONGEST_WAIT }) }
  end
  return { kind = "wait", ticks = math.floor(seconds * engine.ticks_per_second + 0.5) }
end

---@param actor tallow.Record?
---@return string
function parser.cannot_switch(actor)
  if actor and actor == cast.hero() then
    return tr("You are {name} already.", { name = text.name(actor) })
  end
  return actor and tr("You cannot be {name} now.", { name = text.name(actor) }) or tr "There is nobody else to be."
end

---With no name, it takes the next in turn.
readers[SWITCH] = function(rest)
  local actors, refusal = {}, parser.cannot_switch()
  local actor = cast.others()[1] ---@type tallow.Record?
  for i, key in ipairs(engine.cast()) do
    actors[i] = registry.objects[key]
  end
  if rest ~= "" then
    actor = nouns.find(rest, actors)
    refusal = tr('You cannot be anyone called "{word}".', { word = rest })
  end
  return actor and { kind = "switch", target = actor.key } or { refusal = refusal }
end

---@param verb string
---@param rest string
---@return tallow.Reading
local function read_verb(verb, rest)
  if rest == "" then
    if verb == "look" then
      return { reply = survey.look() }
    end
    return { refusal = tr("Say what: {verb} X. Type look to see what is here.", { verb = verb }) }
  end
  if verb == "walk" then
    return read_walk(rest)
  end
  local at_hand = nouns.at_hand()
  local object = nouns.find(rest, at_hand, true)
  if object then
    return verb_on(verb, object)
  end
  return verb == "use" and read_pair(rest) or verb_on(verb, nouns.find(rest, at_hand))
end

---@return table<string, string> the id of the verb that each phrase means
local function vocabulary()
  local phrases = {}
  for phrase, verb in pairs(SYNONYMS) do
    phrases[phrase] = verb
  end
  if cast.several() then
    phrases.switch, phrases["switch to"] = SWITCH, not registry.verbs.switch and SWITCH or nil
  end
  for _, verb in ipairs(registry.verb_list) do
    phrases[fold(text.name(verb))] = verb.id
  end
  for _, verb in ipairs(registry.verb_list) do
    phrases[verb.id] = verb.id
  end
  phrases[SWITCH] = cast.several() and SWITCH or phrases[SWITCH]
  return phrases
end

---@return string what is typed to switch heroes in this game
function parser.switch_word()
  return vocabulary().switch == SWITCH and "switch" or SWITCH
end

---@param word string
---@param phrases table<string, string>
---@return tallow.Reading
local function not_understood(word, phrases)
  local known = {}
  for phrase in pairs(phrases) do
    if #phrase > 2 then
      known[#known + 1] = phrase
    end
  end
  local nearest = engine.nearest(word, known)
  local advice = nearest and tr('Did you mean "{word}"?', { word = nearest }) or tr "Type help for the commands."
  return { refusal = tr('I don\'t know the command "{word}".', { word = word }) .. " " .. advice }
end

---Recordings let time pass with "wait 2", so that holds even if a verb of the game's is called wait.
---@param line string
---@return tallow.Reading?
local function read_recorded_wait(line)
  local seconds = line:match("^wait ([%d.]+)$")
  if seconds and not nouns.find(seconds, nouns.at_hand(), true) then
    return readers.wait(seconds)
  end
end

---@param line string
---@return tallow.Reading
function parser.read(line)
  if #line > LONGEST_COMMAND then
    return { refusal = tr "That command is too long." }
  end
  line = line:gsub("%s+", " ")
  if line == "" then
    return {}
  end
  local phrases, failure = vocabulary(), nil
  local waiting = (phrases.wait ~= "wait" or registry.verbs.wait) and read_recorded_wait(line)
  if waiting then
    return waiting
  end
  -- The longest phrase is tried first, but "go to market" may also be "go" and "to market".
  for _, pattern in ipairs { "^(%S+ %S+ %S+) ?(.*)", "^(%S+ %S+) ?(.*)", "^(%S+) ?(.*)" } do
    local phrase, rest = line:match(pattern)
    local verb = phrase and phrases[fold(phrase)]
    if verb then
      local reading = registry.verbs[verb] and read_verb(verb, rest) or readers[verb](rest)
      if not reading.refusal then
        return reading
      end
      failure = failure or reading
    end
  end
  return failure or side_named(line) and read_walk(line) or not_understood(line:match("%S+"), phrases)
end

return parser

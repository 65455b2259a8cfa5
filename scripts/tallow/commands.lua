-- Reads a command, typed or clicked, and plans what it means. Nothing here changes the world.

local api = require "tallow.api"
local engine = require "tallow.engine"
local nouns = require "tallow.nouns"
local registry = require "tallow.registry"
local routes = require "tallow.routes"
local survey = require "tallow.survey"
local text = require "tallow.text"
local verbs = require "tallow.verbs"

---@class tallow.Plan
---@field command? string the command with ids for names
---@field refusal? string why it was not understood
---@field reply? string the answer to a question
---@field target? string the key of what to walk to first; else x and y, if given
---@field x? integer
---@field y? integer
---@field reach? "onto"|"beside"|"nearest"
---@field action? string[] what runs on arrival
---@field otherwise? string[] what runs if there is no way
---@field ticks? integer how long to stand

local tr, fold = api.tr, engine.fold

local LONGEST_COMMAND, LONGEST_WAIT = 1000, 3600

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

---@param plan tallow.Plan
---@param object tallow.Record
---@return tallow.Plan
local function approach(plan, object)
  if not engine.held(object.key) then
    plan.target, plan.reach, plan.otherwise = object.key, "beside", { "no_way" }
  end
  return plan
end

---@param verb string
---@param object tallow.Record
---@return tallow.Plan
local function apply(verb, object)
  local plan = { action = { "verb", verb, object.key } }
  if object.kind == "exit" and verbs.natural(verb, object) then
    plan = routes.to_object(object)
  elseif not registry.verbs[verb].spec.afar then
    approach(plan, object)
  end
  plan.command = verb .. " " .. nouns.word(object)
  return plan
end

---@param first string
---@param second string
---@param exact? boolean
---@return tallow.Plan?
local function combine(first, second, exact)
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
  if item == target then
    return { refusal = tr "That takes two different things." }
  end
  local command = ("use %s on %s"):format(nouns.word(item), nouns.word(target))
  if not engine.held(item.key) then
    return { command = command, action = { "not_held" } }
  end
  return approach({ command = command, action = { "with", item.key, target.key } }, target)
end

---Tries each joining word in turn, since a name may contain one.
---@param rest string
---@return tallow.Plan?
local function plan_pair(rest)
  for _, exact in ipairs { true, false } do
    for from, word, to in rest:gmatch("()(%S+)()") do
      word = fold(word)
      if (word == "on" or word == "with" or word == "to") and from > 1 and to <= #rest then
        local plan = combine(rest:sub(1, from - 2), rest:sub(to + 1), exact)
        if plan then
          return plan
        end
      end
    end
  end
end

---@type table<string, fun(rest: string): tallow.Plan>
local planners = {
  inventory = function()
    return { reply = survey.inventory() }
  end,
  help = function()
    return { reply = survey.help() }
  end,
  give = function(rest)
    return plan_pair(rest) or { refusal = tr "Say what to give, and to whom: give X to Y." }
  end,
}

function planners.wait(rest)
  local seconds = rest == "" and 1 or rest:find("^[%d.]+$") and tonumber(rest)
  if not seconds or seconds > LONGEST_WAIT then
    return { refusal = tr("Say how many seconds to wait, up to {n}: wait 2.", { n = LONGEST_WAIT }) }
  end
  return { command = "wait " .. seconds, ticks = math.floor(seconds * engine.ticks_per_second + 0.5) }
end

---@param verb string
---@param rest string
---@return tallow.Plan
local function plan_verb(verb, rest)
  if rest == "" then
    if verb == "look" then
      return { reply = survey.look() }
    end
    return { refusal = tr("Say what: {verb} X. Type look to see what is here.", { verb = verb }) }
  end
  if verb == "walk" then
    return routes.plan(rest)
  end
  local at_hand = nouns.at_hand()
  local object = nouns.find(rest, at_hand, true)
  local pair = not object and verb == "use" and plan_pair(rest)
  if pair then
    return pair
  end
  local refusal
  if not object then
    object, refusal = nouns.find(rest, at_hand)
  end
  return object and apply(verb, object) or { refusal = refusal }
end

---@return table<string, string> the id of the verb that each phrase means
local function vocabulary()
  local phrases = {}
  for phrase, verb in pairs(SYNONYMS) do
    phrases[phrase] = verb
  end
  for _, verb in ipairs(registry.verb_list) do
    phrases[fold(text.name(verb))] = verb.id
  end
  for _, verb in ipairs(registry.verb_list) do
    phrases[verb.id] = verb.id
  end
  return phrases
end

---@param word string
---@param phrases table<string, string>
---@return tallow.Plan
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

---@param line string
---@return tallow.Plan
return function(line)
  if #line > LONGEST_COMMAND then
    return { refusal = tr "That command is too long." }
  end
  line = line:gsub("%s+", " ")
  if line == "" then
    return {}
  end
  local phrases, plan = vocabulary(), nil
  -- The longest phrase is tried first, but "go to market" may also be "go" and "to market".
  for _, pattern in ipairs { "^(%S+ %S+ %S+) ?(.*)", "^(%S+ %S+) ?(.*)", "^(%S+) ?(.*)" } do
    local phrase, rest = line:match(pattern)
    local verb = phrase and phrases[fold(phrase)]
    if verb then
      local attempt = registry.verbs[verb] and plan_verb(verb, rest) or planners[verb](rest)
      if not attempt.refusal then
        return attempt
      end
      plan = plan or attempt
    end
  end
  return plan or routes.side(line) and routes.plan(line) or not_understood(line:match("%S+"), phrases)
end

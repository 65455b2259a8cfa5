-- The terminal's answers to `look`, `inventory` and `help`.

local api = require "tallow.api"
local cast = require "tallow.cast"
local engine = require "tallow.engine"
local nouns = require "tallow.nouns"
local places = require "tallow.places"
local registry = require "tallow.registry"
local text = require "tallow.text"
local travel = require "tallow.travel"

local survey = {}

local tr, mark = api.tr, text.mark

survey.side_names = { north = mark "north", east = mark "east", south = mark "south", west = mark "west" }

---@return string
function survey.heading()
  return text.name(registry.rooms[engine.here()])
end

---@return string
function survey.look()
  local seen, exits = {}, {}
  for _, record in ipairs(nouns.present()) do
    if record.kind == "exit" then
      exits[#exits + 1] = text.name(record)
    elseif engine.in_sight(record.key) then
      seen[#seen + 1] = text.name(record)
    end
  end
  for _, side in ipairs(places.sides) do
    if travel.beyond(side) then
      exits[#exits + 1] = tr(survey.side_names[side])
    end
  end
  local _, x, y = engine.spot(engine.hero())
  local lines = {
    tr("{room}. You are at {x} {y}.", { room = survey.heading(), x = x, y = y }),
    #seen > 0 and tr("In sight: {names}.", { names = table.concat(seen, ", ") }) or tr "Nothing is in sight.",
    #exits > 0 and tr("Exits: {names}.", { names = table.concat(exits, ", ") }) or tr "There are no exits.",
  }
  local others = {}
  for i, actor in ipairs(cast.others()) do
    others[i] = actor.key == "hero" and actor.spec.name == nil and actor.id or text.name(actor)
  end
  if #others > 0 then
    lines[#lines + 1] = tr("You can switch to: {names}.", { names = table.concat(others, ", ") })
  end
  return table.concat(lines, "\n")
end

---@return string
function survey.inventory()
  local names = {}
  for i, record in ipairs(nouns.held()) do
    names[i] = text.name(record)
  end
  if #names == 0 then
    return tr "You are carrying nothing."
  end
  return tr("You are carrying: {names}.", { names = table.concat(names, ", ") })
end

---@param switch string what is typed to switch heroes
---@return string
function survey.help(switch)
  local lines = {
    tr "look lists what is in sight, and the exits. inventory lists what you carry.",
    tr "look X, take X, use X and talk X act on something, by its name.",
    tr "use X on Y and give X to Y need X to be carried.",
    tr "walk X, walk 5 4 and walk east go to a thing, to a tile, or as far as you can.",
    tr "wait 2 lets two seconds pass. At a menu, type a number.",
    tr "/save NAME, /load NAME, /undo, /hint and /quit work at any prompt. /help lists more.",
  }
  if cast.several() then
    table.insert(lines, 4, tr("{switch} X plays another character.", { switch = switch }))
  end
  local own = {}
  for _, verb in ipairs(registry.verb_list) do
    if not engine.is_library(verb.file) then
      own[#own + 1] = verb.id .. " X"
    end
  end
  if #own > 0 then
    table.insert(lines, 3, tr("This game also knows: {verbs}.", { verbs = table.concat(own, ", ") }))
  end
  return table.concat(lines, "\n")
end

return survey

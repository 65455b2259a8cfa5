-- Input while the hero is free to act.

local aim = require "tallow.ui.aim"
local keys = require "tallow.ui.keys"
local overlays = require "tallow.ui.overlays"
local player = require "tallow.player"
local registry = require "tallow.registry"
local settings = require "tallow.ui.settings"
local steering = require "tallow.ui.steering"
local tips = require "tallow.ui.tips"

local roaming = {}

local DOUBLE_TICKS, DOUBLE_REACH = 24, 8

---Whether a click is the second of a pair, whose first came while the hero was free.
---@param view tallow.View
---@param event tallow.Event
---@return boolean
function roaming.doubles(view, event)
  local last, now = view.click, player.ticks()
  return last ~= nil
    and now - last.tick <= DOUBLE_TICKS
    and math.abs(event.x - last.x) + math.abs(event.y - last.y) <= DOUBLE_REACH
end

---@param view tallow.View
---@param event tallow.Event
local function click(view, event)
  local key, owner, area = aim.object(view), overlays.focus()
  local verb = area:match("^verb:(.*)")
  if event.name == "right" then
    if not aim.reset(view) and key then
      tips.learnt(view, "look")
      aim.look(view, key)
    end
  elseif event.name ~= "left" then
    return
  elseif roaming.doubles(view, event) and view.leaving and player.walking() then
    player.finish_walk(view.leaving) -- whatever has scrolled under the pointer since
  elseif key then
    aim.act(view, key)
  elseif registry.verbs[verb] then
    aim.choose_verb(view, verb)
  elseif not owner then
    aim.walk(view)
  end
end

---@param view tallow.View
---@param event tallow.Event
---@param intent? string
function roaming.input(view, event, intent)
  if overlays.input(view, event) then
    return
  end
  local verb = event.kind == "key" and not event.repeated and registry.verb_list[tonumber(event.name)]
  local key = intent and aim.object(view)
  if settings.commands[intent] then
    overlays.obey(view, settings.commands[intent])
  elseif intent and keys.directions[intent] then
    if not event.repeated or not view.wanted then
      steering.press(view, intent)
    end
  elseif intent == "verb" then
    aim.next_verb(view)
  elseif intent == "switch" then
    aim.switch(view)
  elseif intent == "inventory" then
    aim.cycle_items(view)
  elseif intent == "confirm" and key then
    aim.act(view, key)
  elseif intent == "look" and key then
    aim.look(view, key)
  elseif intent == "next" or intent == "previous" or intent == "confirm" or intent == "look" then
    aim.cycle(view, intent == "previous" and -1 or 1)
  elseif event.kind == "click" then
    click(view, event)
    view.click = event.name == "left" and { x = event.x, y = event.y, tick = player.ticks() } or nil
  elseif verb and not intent then
    aim.choose_verb(view, verb.id)
  end
end

return roaming

-- Input while the hero is free to act.

local aim = require "tallow.ui.aim"
local bar = require "tallow.ui.bar"
local keys = require "tallow.ui.keys"
local registry = require "tallow.registry"
local steering = require "tallow.ui.steering"

local roaming = {}

---@param view tallow.View
---@param button string
local function click(view, button)
  local key, area = aim.object(view), input.focus()
  if button == "right" then
    if not aim.reset(view) and key then
      aim.look(view, key)
    end
  elseif button ~= "left" then
    return
  elseif key then
    aim.act(view, key)
  elseif area then
    bar.press(view, area)
  else
    aim.walk(view)
  end
end

---@param view tallow.View
---@param event tallow.Event
---@param intent? string
function roaming.input(view, event, intent)
  local verb = event.kind == "key" and registry.verb_list[tonumber(event.name)]
  local key = intent and aim.object(view)
  if event.kind == "click" then
    click(view, event.name)
  elseif event.kind == "wheel" then
    bar.press(view, event.name == "up" and "earlier" or "later")
  elseif verb then
    aim.choose_verb(view, verb.id)
  elseif intent and keys.directions[intent] then
    if not event.repeated or not view.wanted then
      steering.press(view, intent)
    end
  elseif intent == "verb" then
    aim.next_verb(view)
  elseif intent == "confirm" and key then
    aim.act(view, key)
  elseif intent == "look" and key then
    aim.look(view, key)
  elseif intent == "next" or intent == "previous" or intent == "confirm" or intent == "look" then
    aim.cycle(view, intent == "previous" and -1 or 1)
  end
end

return roaming

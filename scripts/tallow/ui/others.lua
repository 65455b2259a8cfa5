-- With no verb bar: buttons for the verbs that an object answers besides its default. They stay for a
-- while after the pointer has left it, and until the next tap after a finger has.

local defaults = require "tallow.ui.defaults"
local engine = require "tallow.engine"
local player = require "tallow.player"
local registry = require "tallow.registry"
local stack = require "tallow.ui.stack"
local text = require "tallow.text"
local theme = require "tallow.ui.theme"

local others = {}

local LINGER_TICKS, TRAY_HEIGHT = 60, 32

---@param view tallow.View
---@param aimed? string
function others.follow(view, aimed)
  if aimed and (aimed == view.subject or #defaults.others(registry.objects[aimed]) > 0) then
    if aimed ~= view.subject then
      view.subject_x = input.pointer()
    end
    view.subject, view.linger = aimed, LINGER_TICKS
  end
end

---@param view tallow.View
function others.update(view)
  local _, _, _, touching = input.pointer()
  if touching or view.aimed == view.subject then
    return
  end
  view.linger = view.linger - 1
  if view.linger <= 0 then
    view.subject = nil
    player.redraw()
  end
end

---@param view tallow.View
---@param placed number[]
function others.draw(view, placed)
  local key = view.subject
  local _, _, pointing, touching = input.pointer()
  if not key or view.item or not pointing then
    return
  end
  local verbs, labels, widths, total = defaults.others(registry.objects[key]), {}, {}, 0
  for i, verb in ipairs(verbs) do
    labels[i] = verb == "hold" and tr "Use on…" or text.name(registry.verbs[verb])
    widths[i] = math.ceil((draw.measure(labels[i], theme.styles.text_key))) + 9
    total = total + widths[i]
  end
  local width, h = draw.size(), touching and 15 or 10
  local middle, y = view.subject_x, player.world_height() - TRAY_HEIGHT - h
  if not engine.held(key) then
    local left, top, w, tall = player.box(key)
    middle, y = left + w / 2, math.max(math.min(top + tall, player.world_height() - h - 1), 0)
  end
  local shrink = math.min((width - 2) / total, 1)
  local x = math.floor(math.max(math.min(middle - total / 2, width - total - 1), 1))
  stack.reserve(placed, x, y, total * shrink, h)
  for i, verb in ipairs(verbs) do
    draw.button("also:" .. verb, labels[i], x, math.floor(y), widths[i] * shrink - 1, h)
    x = x + widths[i] * shrink
  end
end

return others

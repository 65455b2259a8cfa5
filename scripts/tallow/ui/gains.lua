-- Shows each item that the hero gains: it leaps from them to a plate with its name.

local aim = require "tallow.ui.aim"
local engine = require "tallow.engine"
local player = require "tallow.player"
local registry = require "tallow.registry"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

local gains = {}

local RISE_TICKS, FLIGHT_TICKS, SHOWN_TICKS, MOST_SHOWN = 20, 16, 150, 3
local APART_TICKS = 10

---What comes by undo, a load, a reload or a change of hero was not gained.
---@param view tallow.View
function gains.follow(view)
  local before, held, cuts, hero = view.held or {}, {}, player.cuts(), engine.hero()
  local continuous = view.held and view.cuts == cuts and view.holder == hero
  local shown = continuous and view.gains or {}
  for _, key in ipairs(engine.inventory()) do
    held[key] = true
    if continuous and not before[key] then
      shown[#shown + 1] = { key = key, since = player.ticks() + #shown * APART_TICKS }
    end
  end
  while #shown > MOST_SHOWN or shown[1] and player.ticks() - shown[1].since > SHOWN_TICKS do
    table.remove(shown, 1)
  end
  view.held, view.cuts, view.holder, view.gains = held, cuts, hero, shown[1] and shown
end

---@param view tallow.View
function gains.draw(view)
  for i, gain in ipairs(view.gains or {}) do
    local age, top = math.max(draw.ticks() - gain.since, 0), 3 + (i - 1) * 21
    local x, y, flown = 5, top + 2, math.max(age - RISE_TICKS, 0) / FLIGHT_TICKS
    local left, head, w = player.box(engine.hero())
    if flown >= 1 or not left then
      local name = "+ " .. aim.name(gain.key)
      local width = draw.measure(name, theme.styles.accent, 110, 18)
      widgets.plate(3, top, math.ceil(width) + 25, 20, theme.accent)
      draw.text(name, 23, top + 1, theme.styles.accent, 110, 18)
    else
      local from_x, from_y = left + w / 2 - 8, head - 14 * math.sqrt(math.min(age / RISE_TICKS, 1))
      x, y = from_x + (x - from_x) * flown ^ 2, from_y + (y - from_y) * flown ^ 2
    end
    local sprite = registry.objects[gain.key] and player.sprite_of(gain.key)
    if sprite then
      draw.sprite(sprite, x, y, 16, 16)
    end
  end
end

return gains

-- What is drawn over the world to help the player aim: the tile cursor, names and the item in hand.

local aim = require "tallow.ui.aim"
local engine = require "tallow.engine"
local keys = require "tallow.ui.keys"
local player = require "tallow.player"
local stack = require "tallow.ui.stack"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

local marks = {}

local LABEL_KEYS = { "space", "pad_l2", "pad_r2" }
local LABEL_WIDTH = 90

local function draw_cursor()
  local x, y, side = aim.tile()
  if not x or not y or not engine.free(engine.here(), x, y) then
    return
  end
  local left, top, size, hidden = player.tile_box(x, y)
  if hidden then
    return
  end
  player.on_floor(true)
  widgets.brackets(left, top, size, size, theme.accent)
  for _, direction in pairs(keys.directions) do
    if direction.side == side then
      local dx, dy = direction.dx, direction.dy
      widgets.arrow(left + size / 2 + dx * 2, top + size / 2 + dy * 2, dx, dy, theme.accent)
    end
  end
  player.on_floor(false)
end

---@param placed number[]
---@param key string
local function draw_name(placed, key)
  local x, y, w, h = player.box(key)
  if not x then
    return
  end
  local name = aim.name(key)
  local width, height = draw.measure(name, theme.styles.label, LABEL_WIDTH)
  local left, top = stack.place(placed, x + w / 2, y, y + h, width, height)
  draw.text(name, left, top, theme.styles.label, width)
end

---@param view tallow.View
---@param aimed? string
---@param placed number[] the boxes of the lines on screen
function marks.draw(view, aimed, placed)
  local px, py, pointing = input.pointer()
  if keys.any_held(LABEL_KEYS) then
    for _, key in ipairs((player.objects())) do
      draw_name(placed, key)
    end
  elseif aimed then
    draw_name(placed, aimed)
  end
  if not aimed then
    draw_cursor()
  elseif not pointing and not engine.held(aimed) then
    local x, y, w, h = player.box(aimed)
    widgets.brackets(x - 1, y - 1, w + 2, h + 2, theme.accent)
  end
  local sprite = pointing and view.item and py < player.world_height() and player.sprite_of(view.item)
  if sprite then
    draw.sprite(sprite, px + 2, py + 2, 12, 12)
  end
end

return marks

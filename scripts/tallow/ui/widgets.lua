-- Panels, buttons and small shapes in the theme's look, made of `draw.box` or of its sprites.

local api = require "tallow.api"
local player = require "tallow.player"
local theme = require "tallow.ui.theme"

local widgets = {}

local box, styles = draw.box, theme.styles

---Fills a box but for its four corner pixels.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color string
function widgets.rounded(x, y, w, h, color)
  box(x + 1, y, w - 2, h, color)
  box(x, y + 1, 1, h - 2, color)
  box(x + w - 1, y + 1, 1, h - 2, color)
end

---A triangle whose tip is at x, y.
---@param x number
---@param y number
---@param dx integer
---@param dy integer the way that it points
---@param color string
function widgets.arrow(x, y, dx, dy, color)
  for i = 0, 2 do
    if dx == 0 then
      box(x - i, y - dy * i, 2 * i + 1, 1, color)
    else
      box(x - dx * i, y - i, 1, 2 * i + 1, color)
    end
  end
end

---Marks the four corners of a box.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color string
function widgets.brackets(x, y, w, h, color)
  for right = 0, 1 do
    for bottom = 0, 1 do
      box(x + right * (w - 4), y + bottom * (h - 1), 4, 1, color)
      box(x + right * (w - 1), y + 1 + bottom * (h - 5), 1, 3, color)
    end
  end
end

---Darkens all that is drawn so far.
function widgets.dim()
  local width, height = draw.size()
  box(0, 0, width, height, theme.shade)
end

---A small framed box for a few words over the game.
---@param x number
---@param y number
---@param w number
---@param h number
---@param edge string
function widgets.plate(x, y, w, h, edge)
  widgets.rounded(x, y, w, h, edge)
  box(x + 1, y + 1, w - 2, h - 2, theme.panel)
end

---Frames a box with a sprite, in an animation if it has that.
---@param sprite string
---@param animation? string|false
---@param x number
---@param y number
---@param w number
---@param h number
function widgets.skin(sprite, animation, x, y, w, h)
  draw.frame(sprite, x, y, w, h, animation and player.has_animation(sprite, animation) and animation or "")
end

function api.draw.panel(x, y, w, h)
  if theme.panel_sprite then
    return draw.frame(theme.panel_sprite, x, y, w, h)
  end
  widgets.rounded(x - 1, y - 1, w + 2, h + 2, theme.ink)
  widgets.rounded(x, y, w, h, theme.trim)
  box(x + 1, y, w - 2, 1, theme.trim_light)
  box(x + 1, y + h - 1, w - 2, 1, theme.trim_dark)
  box(x + 1, y + 1, w - 2, h - 2, theme.ink)
  box(x + 2, y + 2, w - 4, h - 4, theme.panel)
end

function api.draw.button(id, label, x, y, w, h, chosen)
  local focused = draw.area(id, x, y, w, h)
  if theme.button_sprite then
    widgets.skin(theme.button_sprite, chosen and "chosen" or focused and "focused", x, y, w, h)
  else
    widgets.rounded(x, y, w, h, focused and theme.accent or chosen and theme.trim_light or theme.bevel)
    box(x + 1, y + 1, w - 2, h - 2, theme.raised)
  end
  draw.text(label, x + 2, y, (focused or chosen) and styles.accent_key or styles.text_key, w - 4, h)
  return focused
end

return widgets

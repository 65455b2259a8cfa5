-- The face of a screen that draws none of its own, such as `ask`: its description, and a line to type on.

local keys = require "tallow.ui.keys"
local player = require "tallow.player"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

local typed = {}

local styles = theme.styles

local KEYBOARD = { "1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm" }
local WIDTH, KEY_WIDTH, KEY_HEIGHT, TALLEST_TEXT = 196, 16, 12, 64

---@param view table
function typed.draw(_, view)
  local screen_width, screen_height = draw.size()
  local description = player.description()
  local _, text_height = draw.measure(description, styles.text_middle, WIDTH - 16, TALLEST_TEXT)
  local h = math.ceil(text_height) + 5 * KEY_HEIGHT + 34
  local x, y = math.floor((screen_width - WIDTH) / 2), math.floor((screen_height - h) / 2)
  widgets.dim()
  draw.panel(x, y, WIDTH, h)
  draw.text(description, x + 8, y + 6, styles.text_middle, WIDTH - 16, text_height)
  y = y + math.ceil(text_height) + 10
  widgets.rounded(x + 18, y, WIDTH - 36, 13, theme.ink)
  draw.text((view.line or "") .. "_", x + 21, y, styles.accent, WIDTH - 42, 13)
  y = y + 18
  for _, row in ipairs(KEYBOARD) do
    for i = 1, #row do
      local key, left = row:sub(i, i), x + (WIDTH - #row * KEY_WIDTH) / 2 + (i - 1) * KEY_WIDTH
      draw.button(key, key, left, y, KEY_WIDTH - 1, KEY_HEIGHT - 1)
    end
    y = y + KEY_HEIGHT
  end
  draw.button("backspace", tr "Erase", x + 18, y, 39, KEY_HEIGHT - 1)
  draw.button(" ", "", x + 58, y, 79, KEY_HEIGHT - 1)
  draw.button("return", tr "Enter", x + 138, y, 39, KEY_HEIGHT - 1)
end

---@param view table
---@param event tallow.Event
---@return string? move
function typed.input(_, view, event)
  if event.kind == "press" then
    event.kind = #event.name == 1 and "text" or "key"
  end
  local line = keys.edit(view.line or "", event)
  view.line = line
  if event.kind ~= "key" or event.repeated then
    return nil
  end
  if event.name == "escape" or event.name == "pad_b" then
    return ""
  end
  if event.name ~= "return" then
    return nil
  end
  view.line = ""
  return line
end

return typed

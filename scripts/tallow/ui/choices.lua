-- The menu of a conversation or of `choose`, at the bottom of the screen.

local list = require "tallow.ui.list"
local player = require "tallow.player"

local choices = {}

local TALLEST, PADDING = 92, 3

---@return tallow.Row[]
local function rows()
  local found = {}
  for i, words in ipairs(player.choices()) do
    found[i] = {
      text = i .. ". " .. words,
      press = function()
        player.choose(i)
      end,
    }
  end
  return found
end

---@param view tallow.View
function choices.draw(view)
  if not view.choices then
    view.choices = {}
    list.open(view.choices, 1)
  end
  local width, height = draw.size()
  local options, w = rows(), width - 2 * PADDING
  local h = list.height(options, w, TALLEST)
  local top = math.min(height - h - 2 * PADDING, player.world_height())
  draw.panel(0, top, width, height - top)
  list.draw(view.choices, options, PADDING, top + PADDING, w, h)
end

---@param view tallow.View
---@param event tallow.Event
---@param intent? string
function choices.input(view, event, intent)
  local options = rows()
  local row = event.kind == "key" and not event.repeated and options[tonumber(event.name)]
    or list.input(view.choices or {}, options, event, intent)
  if not row or not row.press then
    return
  end
  view.choices = nil
  play_sound "click"
  row.press(view, 1)
end

return choices

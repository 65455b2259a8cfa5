-- What the engine itself has to say: passing notices, and the latest error.

local player = require "tallow.player"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

local messages = {}

local styles = theme.styles

local TALLEST = 80

---@param fault string
---@return number its bottom
local function draw_fault(fault)
  local width = draw.size()
  local _, height = draw.measure(fault, styles.text_small, width - 14, TALLEST)
  local h = math.ceil(height) + 6
  draw.area("fault", 0, 0, width, h + 3)
  widgets.rounded(2, 2, width - 4, h, theme.error)
  draw.box(5, 3, width - 8, h - 2, theme.ink)
  draw.text(fault, 8, 5, styles.text_small, width - 14, height)
  return h + 2
end

function messages.draw()
  local fault, width = player.fault(), draw.size()
  local y = (fault and draw_fault(fault) or 0) + 2
  for i = 1, player.notices() do
    local words, trouble = player.notice(i)
    local w, h = draw.measure(words, styles.text, width - 60, TALLEST / 2)
    local wide, tall = math.ceil(w) + 8, math.ceil(h) + 4
    local x = math.floor(width) - wide - 2
    widgets.rounded(x, y, wide, tall, trouble and theme.error or theme.trim)
    draw.box(x + 1, y + 1, wide - 2, tall - 2, theme.panel)
    draw.text(words, x + 4, y + (tall - h) / 2, styles.text, w, h)
    y = y + tall + 1
  end
end

---@param event tallow.Event
---@param intent? string
---@return boolean whether the event put the error away
function messages.input(event, intent)
  local dismissed = intent == "cancel" or event.kind == "click" and input.focus() == "fault"
  if not dismissed or not player.fault() then
    return false
  end
  player.clear_fault()
  return true
end

return messages

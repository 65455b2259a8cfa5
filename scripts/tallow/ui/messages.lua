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

---@param space? { right: number, top: number, width: number } where notices go, if not at the top right
function messages.draw(space)
  local fault, width = player.fault(), draw.size()
  local y = math.max((fault and draw_fault(fault) or 0) + 2, space and space.top or 0)
  for i = 1, player.notices() do
    local words, trouble, achievement = player.notice(i)
    local icon = achievement and 13 or 0
    local w, h = draw.measure(
      words,
      styles.text,
      (space and space.width - 8 or width - 60) - icon,
      space and TALLEST or TALLEST / 2
    )
    local wide, tall = math.ceil(w) + 8 + icon, math.max(math.ceil(h), icon) + 4
    local x = math.floor(space and space.right or width - 2) - wide
    widgets.plate(x, y, wide, tall, trouble and theme.error or achievement and theme.accent or theme.trim)
    if achievement then
      draw.sprite("icon_star", x + 3, y, 11, tall)
    end
    draw.text(words, x + 4 + icon, y + (tall - h) / 2, styles.text, w, h)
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

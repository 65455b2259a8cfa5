-- Lines above their speakers, and the narrator's cards.

local player = require "tallow.player"
local stack = require "tallow.ui.stack"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

local speech = {}

local styles = theme.styles

local LINE_WIDTH, CARD_WIDTH = 140, 180

---Measures a text at the narrowest width that takes no more lines, so that no word is left by itself.
---@param words string
---@param style tallow.Style
---@param widest number
---@param tallest number
---@return number width, number height
local function balance(words, style, widest, tallest)
  local width, height = draw.measure(words, style, widest)
  if height > tallest / 2 then
    return draw.measure(words, style, draw.size() - 4 * stack.MARGIN, tallest)
  end
  if not words:find(" ") or height < 2 * style.size then
    return width, height
  end
  for _ = 1, 6 do
    local narrower, taller = draw.measure(words, style, width - 4)
    if taller > height then
      break
    end
    width = narrower
  end
  return width, height
end

---@param placed number[]
---@param words string
---@param speaker string
---@param color? string
---@param ambient boolean
local function draw_line(placed, words, speaker, color, ambient)
  local style =
    { size = theme.speech_size, color = color or theme.text, outline = theme.ink, align = "center", grow = true }
  local width, height = balance(words, style, LINE_WIDTH, player.world_height() - 2)
  local x, y, w, h = player.box(speaker)
  if not x then
    x, y, w, h = 0, 0, draw.size(), 0
  elseif ambient and (x + w < 0 or x > draw.size() or y + h < 0 or y > player.world_height()) then
    return
  end
  local left, top, clear = stack.place(placed, x + w / 2, y, y + h, width, height)
  if clear or not ambient then
    draw.text(words, left, top, style, width, height)
  end
end

---@param words string
local function draw_card(words)
  local screen_width, screen_height = draw.size(), player.world_height()
  local width, height = balance(words, styles.card, CARD_WIDTH, screen_height - 24)
  local w, h = math.min(math.ceil(width) + 24, math.floor(screen_width) - 2), math.ceil(height) + 16
  local x, y = math.floor((screen_width - w) / 2), math.floor((screen_height - h) / 2)
  widgets.dim()
  draw.panel(x, y, w, h)
  draw.text(words, x + (w - width) / 2, y + 8, styles.card, width, height)
end

---Draws every text that is passing. Those that a handler waits for get the best places.
---@param placed number[] see stack.place
function speech.draw(placed)
  local card
  for pass = 1, 2 do
    for i = 1, player.cues() do
      local kind, words, ambient, speaker, color = player.cue(i)
      if ambient == (pass == 2) then
        if kind == "speech" then
          draw_line(placed, words, speaker, color, ambient)
        end
        if kind == "card" then
          card = card or words
        end
      end
    end
  end
  if card then
    draw_card(card)
  end
end

return speech

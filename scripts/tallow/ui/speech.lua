-- What is said, in the theme's style, and the narrator's cards.

local player = require "tallow.player"
local speech_box = require "tallow.ui.speech_box"
local speech_place = require "tallow.ui.speech_place"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

---@class tallow.ShownLine
---@field cue integer which it is, for measure_line and draw_line
---@field text string
---@field speaker? string a key; none for a card
---@field ambient boolean
---@field muted boolean the player has chosen to hear it and not to read it
---@field color? string the speaker's, made light enough to read
---@field portrait? string a sprite
---@field animation string that of the portrait
---@field tick integer how far into it

local speech = {}

local LINE_WIDTH, CARD_WIDTH, TAIL = 140, 180, 4

---Measures a line at the narrowest width that takes no more rows, so that no word is left by itself.
---@param line tallow.ShownLine
---@param style tallow.Style
---@param widest number
---@param tallest number
---@return number width, number height
local function balance(line, style, widest, tallest)
  local width, height = player.measure_line(line.cue, style, widest)
  if height > tallest / 2 then
    return player.measure_line(line.cue, style, draw.size() - 20, tallest)
  end
  if height < 2 * style.size then
    return width, height
  end
  for _ = 1, 10 do
    local narrower, taller = player.measure_line(line.cue, style, width - 4)
    if taller > height then
      break
    end
    width = narrower
  end
  return width, height
end

---@param spot tallow.SpeechSpot
---@param w number
---@param h number
local function draw_bubble(spot, w, h)
  local x, y = spot.x, spot.y
  widgets.rounded(x - 1, y - 1, w + 2, h + 2, theme.ink)
  widgets.rounded(x, y, w, h, theme.text)
  local upright = spot.dy ~= 0
  local along = upright and math.max(math.min(spot.to_x, x + w - 7), x + 6)
    or math.max(math.min(spot.to_y, y + h - 5), y + 4)
  for i = 0, (upright or spot.dx ~= 0) and TAIL - 1 or -1 do
    for _, layer in ipairs { { TAIL - i - 1, theme.ink }, { TAIL - i - 2, theme.text } } do
      local half, color = layer[1], layer[2]
      if half >= 0 and upright then
        draw.box(along - half, spot.dy > 0 and y + h + i or y - 1 - i, 2 * half + 1, 1, color)
      elseif half >= 0 then
        draw.box(spot.dx > 0 and x + w + i or x - 1 - i, along - half, 1, 2 * half + 1, color)
      end
    end
  end
end

---@param placed number[]
---@param line tallow.ShownLine
local function draw_near_speaker(placed, line)
  local bubble = theme.speech == "bubble"
  local style = { size = theme.speech_size, color = theme.ink, align = "center", grow = true }
  if not bubble then
    style.color, style.outline = line.color or theme.text, theme.ink
  end
  local width, height = balance(line, style, LINE_WIDTH, player.world_height() - 12)
  local w, h = math.ceil(width) + (bubble and 10 or 6), math.ceil(height) + (bubble and 5 or 2)
  local spot = speech_place.near(placed, line, w, h, bubble and TAIL + 1 or 1)
  if not spot then
    return
  end
  if bubble then
    draw_bubble(spot, w, h)
  else
    widgets.rounded(spot.x, spot.y, w, h, theme.shade)
  end
  player.draw_line(line.cue, style, spot.x + (w - width) / 2, spot.y + (h - height) / 2, width, height)
end

---@param line tallow.ShownLine
local function draw_card(line)
  local screen_width, screen_height, style = draw.size(), player.world_height(), theme.styles.card
  local width, height = balance(line, style, CARD_WIDTH, screen_height - 24)
  local w, h = math.min(math.ceil(width) + 24, math.floor(screen_width) - 2), math.ceil(height) + 16
  local x, y = math.floor((screen_width - w) / 2), math.floor((screen_height - h) / 2)
  widgets.dim()
  draw.panel(x, y, w, h)
  player.draw_line(line.cue, style, x + (w - width) / 2, y + 8, width, height)
end

---Draws every line that is passing. Those that a handler waits for get the best places, and the first of them the box.
---@param placed number[] see stack.place
function speech.draw(placed)
  local lines, card, boxed = player.lines(), nil, theme.speech ~= "box"
  for _, ambient in ipairs { false, true } do
    for _, line in ipairs(lines) do
      if line.ambient == ambient and not line.speaker then
        card = card or line
      elseif line.ambient == ambient and not ambient and not boxed and (line.portrait or not line.muted) then
        boxed = true
        speech_box.draw(placed, line)
      elseif line.ambient == ambient and not line.muted then
        draw_near_speaker(placed, line)
      end
    end
  end
  if card then
    draw_card(card)
  end
end

---Shows the rest of a line that is still appearing.
---@return boolean whether there was one
function speech.complete()
  return player.complete_line()
end

return speech

-- A line in a box, with its speaker's name and portrait.

local player = require "tallow.player"
local registry = require "tallow.registry"
local speech_place = require "tallow.ui.speech_place"
local text = require "tallow.text"
local theme = require "tallow.ui.theme"

local speech_box = {}

local WIDEST, MARGIN, PADDING, LARGEST_FACE = 300, 3, 5, 48

---@param placed number[]
---@param line tallow.ShownLine
function speech_box.draw(placed, line)
  local width, height, speaker = draw.size(), player.world_height(), line.speaker --[[@as string]]
  local face = line.portrait and player.portrait_size(line.portrait, LARGEST_FACE) or 0
  local w = line.muted and face + 2 * PADDING or math.floor(math.min(width - 2 * MARGIN, WIDEST))
  local indent = PADDING + (face > 0 and face + PADDING or 2)
  local style = { size = theme.speech_size, color = theme.text, grow = true }
  local name_style = { size = theme.speech_size, color = line.color or theme.accent, bold = true, grow = true }
  local name, room = text.name(registry.objects[speaker]), w - indent - PADDING - 2
  local name_height, text_height = 0, 0
  if not line.muted then
    name_height = select(2, draw.measure(name, name_style))
    text_height = select(2, player.measure_line(line.cue, style, room, height - name_height - 2 * (MARGIN + PADDING)))
  end
  local h = math.ceil(math.max(face, name_height + math.max(text_height, 2 * name_height))) + 2 * PADDING
  local x, y, company = math.floor((width - w) / 2), math.floor(height) - h - MARGIN, speech_place.company(speaker)
  for _, other in ipairs { MARGIN, math.floor(select(2, draw.size())) - h } do -- the last is over the bar
    if speech_place.covered(company, x, other, w, h) < speech_place.covered(company, x, y, w, h) then
      y = other
    end
  end
  speech_place.add(placed, x, y, w, h)
  draw.panel(x, y, w, h)
  if line.portrait then
    draw.box(x + PADDING - 1, y + PADDING - 1, face + 2, face + 2, theme.ink)
    draw.box(x + PADDING, y + PADDING, face, face, theme.raised)
    draw.sprite(line.portrait, x + PADDING, y + PADDING, face, face, line.animation, line.tick)
  end
  if not line.muted then
    draw.text(name, x + indent, y + PADDING - 1, name_style, room, name_height)
    player.draw_line(line.cue, style, x + indent, y + PADDING + name_height, room, text_height)
  end
end

return speech_box

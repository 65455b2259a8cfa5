-- The captions of sounds. They are drawn over menus and screens, and a built-in sound that the game
-- gave none has one of its own.

local player = require "tallow.player"
local text = require "tallow.text"
local theme = require "tallow.ui.theme"

local captions = {}

local mark = text.mark

local WIDTH = 140

local STOCK = {
  coins = mark "Coins chink.",
  door = mark "A door creaks.",
  failure = mark "A sad little tune.",
  flame = mark "A flame catches.",
  honk = mark "Honk!",
  sneeze = mark "A sneeze.",
  splash = mark "Splash!",
  success = mark "A bright little tune.",
  unlock = mark "A lock clicks open.",
}

---@param words string
---@param bottom number
---@return number its top
local function draw_caption(words, bottom)
  local shown, style = "[" .. words .. "]", theme.styles.label
  local width, height = draw.measure(shown, style, WIDTH)
  local left, top = (draw.size() - width) / 2, bottom - height - 1
  draw.box(left - 2, top, width + 4, height, theme.shade)
  draw.text(shown, (draw.size() - WIDTH) / 2, top, style, WIDTH)
  return top
end

function captions.draw()
  if not player.option "captions" then
    return
  end
  local bottom = player.world_height()
  for i = 1, player.cues() do
    local kind, words = player.cue(i)
    if kind == "caption" then
      bottom = draw_caption(words, bottom)
    end
  end
  for _, sound in ipairs(player.noises()) do
    if STOCK[sound] then
      bottom = draw_caption(tr(STOCK[sound]), bottom)
    end
  end
end

return captions

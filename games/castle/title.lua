-- A title screen of the game's own: a painting, lettering for each language, and a column of choices.

local WIDTH, HEIGHT = 320, 180

-- Where the flame burns, on the I of each lettering.
local WICKS = { lettering_en = { 67, 40 }, lettering_es = { 69, 8 } }

screen "title" {
  draw = function(board)
    local width, height = draw.size()
    local left, top = math.floor((width - WIDTH) / 2), math.floor((height - HEIGHT) / 2)
    draw.sprite("title_painting", left, top)
    local lettering = tr { "lettering_en", context = "the sprite that spells the title" }
    local wick = WICKS[lettering]
    draw.sprite(lettering, left + 6, top + 14)
    draw.sprite("title_flame", left + wick[1], top + wick[2], 12, 16, "", draw.ticks())

    local _, _, pointing = input.pointer()
    if not pointing and not input.focus() then
      input.focus(board.choices[1].id)
    end
    for i, choice in ipairs(board.choices) do
      draw.button(choice.id, choice.name, left + 44, top + 72 + i * 15, 76, 14)
    end
  end,

  input = function(_, _, event)
    return event.kind == "press" and event.name or nil
  end,
}

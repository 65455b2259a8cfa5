-- What fire and water do to items, wherever they are found: `with = elements.fire`.

local mood = require("stage").mood

local elements = {}

elements.fire = {
  candle = "It would blow out at the first draught.",
  lamp = "There's nothing in it to light.",
  bill = "That's how they dealt with the first ten.",
  bread = "It's hard enough already.",
  candle_lamp = function()
    hero:animate "reach"
    play_sound "flame"
    consume "candle_lamp"
    gain "lit_lamp"
    say("Let there be light. Cash only.", mood.happy)
  end,
}

elements.water = {
  bill = "Nobody is watering this down.",
  bread = function()
    play_sound "splash"
    hero:animate "stoop"
    consume "bread"
    gain "soggy_bread"
    say "It drinks a surprising amount, and turns back into food."
  end,
}

return elements

-- What fire and water do to items, wherever they are found: `with = elements.fire`.

local elements = {}

elements.fire = {
  candle = "It would blow out on the stairs. It should go in a lamp first.",
  lamp = "There's nothing in it to light. It needs a candle.",
  bill = "That's how they dealt with the first ten.",
  candle_lamp = function()
    play_sound "flame"
    consume "candle_lamp"
    gain "lit_lamp"
    say "Let there be light. Cash only."
  end,
}

elements.water = {
  bill = "Nobody is watering this down.",
  bread = function()
    play_sound "splash"
    consume "bread"
    gain "soggy_bread"
    say "It drinks a surprising amount, and turns back into food."
  end,
}

return elements

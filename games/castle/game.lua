-- The Late King: a chandler's apprentice comes to collect a debt.
-- Each room has a file in rooms/. What Wren carries between them is in items.lua.

game {
  id = "castle",
  title = "The Late King",
  version = 1,
  start = "gate",
  hero = { name = "Wren" },
  music = "theme",
  icon = "candle",
  endings = { paid = "Paid in full, give or take a penny.", goose = "Paid in full, and in poultry." },

  -- The solver finds the next step. These put it in the game's own words, the gentlest first.
  hints = {
    ["sergeant.lunch"] = {
      "Geese can be bribed, and soldiers have rations.",
      "Tell the Sergeant that he looks hungry.",
    },
    ["use beans"] = { "A candle needs a wick.", "Take some string from the runner beans." },
    ["use string on dripping"] = { "You are a chandler. Make a candle.", "Use the string on the dripping." },
    ["use feather on pepper"] = { "Two things make a king sneeze.", "Use the pepper on the feather." },
    ["use fish on diary"] = { "Everyone in this castle has a price.", "Give the herring to the cat." },
  },

  on_start = function()
    card "For eleven years, Castle Arrears has bought its candles on credit."
    card "Today the chandler has sent his apprentice, with orders not to come home without the money."
    gain "bill"
    say "Knock, smile, hand over the bill. How hard can it be?"
  end,

  -- Replies for whatever has none of its own.
  take = vary {
    "I'm here to collect, not to loot.",
    "It wouldn't cover the interest.",
    "I have only the two pockets.",
  },
  use = vary { "That wasn't in my apprenticeship.", "I can't see that getting me paid." },
  talk = vary { "No answer. I get that a lot, in this job.", "It's pretending to be out." },
  with = vary { "Those two have nothing to say to each other.", "Inventive. Useless, but inventive." },
}

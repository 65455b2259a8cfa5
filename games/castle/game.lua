-- The Late King: a chandler's apprentice comes to collect a debt.
-- Each room has a file in rooms/. What Wren carries between them is in items.lua.

game {
  id = "castle",
  title = "The Late King",
  version = 2,
  start = "gate",
  view = { 20, 10 },
  diagonal = true,
  interface = "both",
  markup = true,
  icon = "candle",
  title_screen = "title",
  theme = {
    font = "pixel",
    speech = "box",
    speech_size = 10,
    panel_sprite = "oak_panel",
    button_sprite = "oak_button",
    bar_sprite = "oak_bar",
    slot_sprite = "pocket",
    wordle_background = "brass_lock",
    wordle_cell = "brass_dial",
    title_sprite = "candle",
    ending_image = "title_painting",
    title_music = "title",
  },

  hero = {
    name = "Wren",
    color = "#f4b994",
    portrait = "wren_face",
    speed = 6,
    playable = false,
    sprite = function()
      return items.lit_lamp.holder and "wren_with_lamp" or "wren"
    end,
  },

  on_start = require "scenes.opening",
  hints = require "hints",
  endings = { paid = "Paid in full, give or take a penny.", goose = "Paid in full, and in poultry." },
  credits = {
    {
      "The living",
      "Wren, a chandler's apprentice",
      "Sergeant Plinth",
      "Mrs Ladle",
      "Corporal Stickler",
      "Brother Quire",
    },
    { "The dead", "Mr Tuppence" },
    { "Undecided", "King Osric the Overdue" },
    { "Also appearing", "The Chancellor, as a cat", "A bailiff, as a bush", "The goose, as herself" },
    { "Lighting", "Still not paid for" },
    { "Made with Tallow", "No goose was harmed. Nobody could get near enough." },
  },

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

achievement "paid" { name = "Dame Wren", text = "Forgive a king a penny." }
achievement "goose" { name = "Fowl Play", text = "Settle the bill in poultry.", secret = true }
achievement "unseen" { name = "Nobody Passes", text = "Cross the gallery without being caught." }
achievement "quota" { name = "Tea Break", text = "Help the Corporal to meet his quota.", secret = true }
achievement "courtesy" { name = "Professional Courtesy", text = "Compare bills with the bailiff.", secret = true }
achievement "guess" { name = "Wild Goose Chase", text = "Open the vault without reading the diary." }

-- Version 1 had no grille in the treasury. Whoever had found the way there is not asked to open it.
migration {
  version = 2,
  objects = { ["bedchamber.cat"] = "cat" },
  convert = function(saved)
    saved.grille_open = saved.passage_open
  end,
}

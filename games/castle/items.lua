-- What Wren is given or makes. Items that lie about are declared in their rooms.

local mood = require("stage").mood

item "bill" {
  name = "bill",
  sprite = "scroll",
  look = "To candles, eleven years: 412 crowns and ninepence.",
  use = "It works best when handed to somebody.",
}

item "bread" {
  name = "stale loaf",
  look = "Army bread. Dry as a summons, and about as easy to swallow.",
  use = "I've grown attached to my teeth.",
}

item "soggy_bread" {
  name = "soggy loaf",
  look = "Only a water bird could love it now.",
  use = "I'm not that hungry. Nobody with lips is that hungry.",
}

item "candle" {
  name = "candle",
  look = "My finest work. It smells of Sunday dinner.",
  use = "One draught and it would be a stick of mutton.",
}

item "candle_lamp" {
  name = "unlit lamp",
  look = "Lamp, candle, wick. All it lacks is the point.",
  use = "I left my tinderbox in my other apron.",
}

item "lit_lamp" {
  name = "burning lamp",
  look = "The only light in this castle that nobody owes us for.",
  use = "It's doing all it can.",
  light = 4,
}

item "pepper" {
  name = "pepper mill",
  look = "Extra fierce. The label has a picture of a nose, crossed out.",
  use = "Ah... ah... no. Gone.",
  -- When both items are carried, one handler serves either order.
  with = {
    feather = function()
      play_sound "pepper"
      hero:animate "work"
      consume("pepper", "feather")
      gain "peppered_feather"
      say("I believe this is banned by several treaties.", mood.sly)
    end,
  },
}

item "peppered_feather" {
  name = "peppered feather",
  look = "It could wake the dead. That is rather the idea.",
  use = "Not on myself. I have so much to live for.",
}

item "key" {
  name = "gallery key",
  look = "Still warm. He'd been lying on it since Tuesday.",
  use = "It's for the gallery door, in the great hall.",
}

-- A room made for Tiled. Its places are the named objects in maps/garden.tmx.

local elements = require "elements"

state { goose_fed = false, took_string = false }

local function take_string()
  if state.took_string then
    return say "Any more and they'll make a break for it."
  end
  state.took_string = true
  gain "string"
  say "I'll just have a length of the string. Run, little beans."
end

local function honk(goose)
  play_sound "honk"
  goose:say "HONK."
end

room "garden" {
  name = "The kitchen garden",
  map = "maps/garden.tmx",
  edges = { west = "gate" },

  actor "goose" {
    at = "goose_post",
    name = "Goose",
    color = "#f6f0e1",
    solid = true,
    look = function()
      say(state.goose_fed and "Digesting. And planning." or "Nine pounds of malice, and she looks hungry.")
    end,
    take = "I need all of these fingers for work.",
    talk = function(self)
      honk(self)
      say(state.goose_fed and "I think that was a receipt." or "She makes a strong case.")
    end,
    with = {
      bill = "She already has one.",
      bread = function(self)
        honk(self)
        say "It rang like an anvil. I'd better soften it in some water."
      end,
      soggy_bread = function(self)
        consume "soggy_bread"
        say "Fetch."
        play_sound "honk"
        self:walk "lawn"
        items.feather:move "lawn"
        self:walk "pond_side"
        state.goose_fed = true
        say "My first bribe. And she's left me a feather as change."
      end,
    },
  },

  exit "door" {
    at = "back_door",
    to = "kitchen",
    name = "kitchen door",
    when = function()
      return state.goose_fed
    end,
    refuse = function()
      honk(actors.goose)
      walk "retreat"
      say "Not while the goose is on duty. I'll have to buy her off."
    end,
    look = "TRADESMEN. Below that, at knee height, a great many dents.",
  },

  thing "beans" {
    at = "bean_row",
    name = "runner beans",
    look = "Runner beans, tied up with string so that they can't.",
    take = take_string,
    use = take_string,
  },

  thing "well" {
    at = "well_head",
    look = "A wishing well. It's full of IOUs.",
    use = "I wish for 412 crowns and ninepence. ... It says next week, without fail.",
    with = elements.water,
  },

  thing "pond" {
    at = "pond_edge",
    sprite = "lilies",
    look = "There used to be goldfish, until the King heard the name.",
    with = elements.water,
  },

  thing "scarecrow" {
    at = "scarecrow_post",
    look = "It was put here to frighten the goose. It has asked for a transfer.",
    talk = "He's outstanding in his field. So is our invoice.",
  },

  thing "beehive" { at = "hive_stand", look = "Beeswax. The competition.", use = "They'd know I was from tallow." },
  thing "cabbages" { at = "cabbage_bed", look = "The six wisest heads in the kingdom." },
  thing "apple_tree" { at = "orchard", name = "apple tree", sprite = "tree", look = "No windfalls. Naturally." },
  thing "window" { at = "kitchen_window", look = "Somebody is cooking a great deal for a house in mourning." },
  thing "reeds" { at = "reed_bed", look = "Her nest. It is lined with bits of postman." },
  thing "flowers" { at = "border", solid = false, look = "Thrift. It isn't doing well here." },
}

item "string" {
  name = "string",
  look = "Good cotton. To a chandler, that's a wick.",
  use = "It needs some fat round it.",
}

item "feather" {
  name = "goose feather",
  look = "The only soft part of her. Very ticklish.",
  use = "Hee. No. I'm working.",
}

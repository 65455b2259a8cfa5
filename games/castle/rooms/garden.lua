-- A room made for Tiled. Its places and shapes are the named objects in maps/garden.tmx.

local elements = require "elements"
local stage = require "stage"
local mood = stage.mood

state { goose_fed = false, took_string = false }

local function take_string()
  if state.took_string then
    return say "Any more and they'll make a break for it."
  end
  hero:animate "reach"
  play_sound "snap"
  state.took_string = true
  gain "string"
  say("I'll just have a length of the string. Run, little beans.", mood.happy)
end

local function honk(goose)
  play_sound "honk"
  goose:say "HONK."
end

local function bribe(goose)
  cutscene(function()
    hero:move "retreat"
    hero:face "west"
    say("Fetch.", mood.sly)
    hero:animate "throw"
    consume "soggy_bread"
    state.scene = "throw"
    play_sound "throw"
    things.loaf:animate "fly"
    play_sound "splash"
    things.loaf:animate "splash"
    play_sound "honk"
    goose:animate "flap"
    goose:walk "lawn"
    play_sound "flap"
    items.feather:move "lawn"
    goose:walk { 11, 7 }
    goose:face "east"
    play_sound "munch"
    goose:animate "peck"
    play_sound "gulp"
    state.scene = ""
    goose:walk "pond_side"
    goose:face "east"
    state.goose_fed = true
    say("My first bribe. And she's left me a feather as change.", mood.happy)
  end)
end

room "garden" {
  name = "The kitchen garden",
  map = "maps/garden.tmx",
  edges = { west = "gate" },
  tint = stage.daylight,
  footsteps = stage.steps.grass,
  music = "grounds",
  ambience = function()
    return stage.is_evening() and "amb_evening" or "amb_garden"
  end,

  actor "goose" {
    at = "goose_post",
    stand = "retreat",
    name = "Goose",
    portrait = "goose_face",
    color = "#f6f0e1",
    speed = 6,
    solid = true,
    look = function()
      say(state.goose_fed and "Digesting. And planning." or "Nine pounds of malice, and she looks hungry.")
    end,
    take = "I need all of these fingers for work.",
    talk = function(self)
      honk(self)
      say(state.goose_fed and "I think that was a receipt." or "She makes a strong case.", mood.worried)
    end,
    with = {
      bill = "She already has one.",
      bread = function(self)
        hero:animate "give"
        play_sound "clank"
        self:animate "peck"
        honk(self)
        say("It rang like an anvil. She's willing, but she has no teeth.", mood.worried)
      end,
      soggy_bread = bribe,
    },
  },

  exit "door" {
    at = "back_door",
    hotspot = { 219, 14, 26, 36 },
    to = "kitchen",
    name = "kitchen door",
    when = function()
      return state.goose_fed
    end,
    refuse = function()
      play_sound "flap"
      actors.goose:animate "flap"
      honk(actors.goose)
      walk "retreat"
      hero:face(actors.goose)
      say("Not while the goose is on duty. Still, everyone has a price.", mood.worried)
    end,
    look = "TRADESMEN. Below that, at knee height, a great many dents.",
  },

  thing "beans" {
    area = "bean_row",
    name = "runner beans",
    sprite = false,
    default = "look",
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
    area = "pond_water",
    sprite = "pond",
    flat = true,
    look = "There used to be goldfish, until the King heard the name.",
    with = elements.water,
  },

  thing "loaf" {
    at = "pond_middle",
    offset = { 10, -11 },
    name = "soggy loaf",
    sprite = "thrown_loaf",
    shown = function()
      return state.scene == "throw"
    end,
  },

  thing "scarecrow" {
    at = "scarecrow_post",
    look = "It was put here to frighten the goose. It has asked for a transfer.",
    talk = "He's outstanding in his field. So is our invoice.",
  },

  thing "beehive" {
    at = "hive_stand",
    default = "look",
    look = "Beeswax. The competition.",
    use = "They'd know I was from tallow.",
  },
  thing "cabbages" { area = "cabbage_bed", look = "The six wisest heads in the kingdom." },
  thing "apple_tree" { at = "orchard", name = "apple tree", look = "No windfalls. Naturally." },
  thing "window" {
    hotspot = "kitchen_window",
    light = 3,
    look = "Somebody is cooking a great deal for a house in mourning.",
  },
  thing "reeds" {
    at = "reed_bed",
    name = "nest",
    sprite = "nest",
    look = "Her nest. It is lined with bits of postman.",
  },
  thing "flowers" { at = "border", sprite = "thrift", solid = false, look = "Thrift. It isn't doing well here." },
}

item "string" {
  name = "string",
  look = "Good cotton. To a chandler, that's a wick.",
  use = "On its own it's only the middle of something.",
}

item "feather" {
  name = "goose feather",
  look = "The only soft part of her. Very ticklish.",
  take = stage.pick_up,
  use = "Hee. No. I'm working.",
}

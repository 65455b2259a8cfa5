-- A painted room with an open edge, water that is one thing, and a conversation that unfolds.

local elements = require "elements"
local stage = require "stage"
local mood = stage.mood

state { heard_of_death = false }

room "gate" {
  name = "Castle Arrears",
  background = "art/gate.png",
  tiles = { ["~"] = "water", ["="] = "planks", [":"] = "path" },
  map = [[
    ####################
    ####################
    ####################
    ~~~~~~~~~==~~~~~~~~~
    ~~~~~~~~~==~~~~~~~~~
    ~~~~r....::.s...R...
    .......n.:::::::::::
    .........::......f..
    ..t...F..::...b.....
    ###..B...@..k...##T#]],
  edges = { east = "garden" },
  tint = stage.daylight,
  footsteps = stage.steps.grass,
  music = function()
    return state.scene == "departure" and "ending" or "grounds"
  end,
  ambience = function()
    return stage.is_evening() and "amb_evening" or "amb_gate"
  end,

  actor "sergeant" {
    at = "s",
    stand = { 11, 6 },
    name = "Sergeant Plinth",
    portrait = "sergeant_face",
    color = "#dc8a7a",
    look = "Six feet of armour, with five feet of sergeant in it.",
    take = "He's the only thing here that's nailed down.",
    with = {
      bill = function(self)
        self:say "Can't read on duty, miss. Can't off duty either, but on duty it's a rule."
      end,
      bread = function(self)
        self:say("No returns.", mood.cross)
      end,
    },
    topics = {
      topic "king" {
        ask = "I've come to see the King about a bill.",
        once = true,
        reply = function(self)
          self:say "That'd be the late King, miss."
          say("Eleven years late.", mood.sly)
          self:say("Dead, miss. Since Tuesday. He saw your letter and came over all deceased.", mood.worried)
          say("Who says so?", mood.shocked)
          self:say "He does."
          state.heard_of_death = true
        end,
      },
      topic "enter" {
        ask = "May I come in and pay my respects?",
        when = function()
          return state.heard_of_death
        end,
        reply = function(self)
          self:say("Nobody's paid anything here in years, miss. It'd only upset people.", mood.worried)
          self:say("And don't go trying the kitchen door, east through the garden, which isn't locked.", mood.cross)
        end,
      },
      topic "garden" {
        ask = "Who guards the back of the castle?",
        when = function()
          return state.heard_of_death
        end,
        reply = function(self)
          self:say("The goose. We didn't appoint her.", mood.worried)
          self:say("His Majesty tried to go out that way once. We don't speak of it.", mood.dead)
        end,
      },
      topic "lunch" {
        ask = "You look hungry.",
        once = true,
        reply = function(self)
          self:say "I've been working on this loaf since spring. It's stopped two arrows."
          self:say("You have it. I'm beaten.", mood.worried)
          stage.exchange(self)
          gain "bread"
        end,
      },
    },
  },

  thing "portcullis" {
    area = { 10, 3, 2, 1 },
    offset = { 0, 12 },
    sprite = function()
      return state.scene == "" and "portcullis" or "raised_portcullis"
    end,
    look = "Half a ton of no.",
    use = function()
      play_sound "clank"
      hero:animate "work"
      say "It's shut, with feeling."
    end,
    with = { bill = "I pushed the last one through here. It came back as a paper hat." },
  },

  thing "moat" {
    area = "~",
    sprite = "ripples",
    flat = true,
    default = "look",
    look = "The castle's only liquid asset.",
    take = "It would go straight through my pockets.",
    use = "I can't swim, and that isn't entirely water.",
    with = elements.water,
  },

  thing "bush" {
    at = "b",
    stand = { 13, 9 },
    look = function(self)
      self:animate "nod"
      say "There's a bailiff in it. We nod, professionally."
    end,
    talk = "He says he's a bush.",
    with = {
      bill = function(self)
        hero:animate "give"
        self:animate "peep"
        say("He shows me his. It has a second volume.", mood.shocked)
        achieve "courtesy"
      end,
    },
  },

  thing "notice" { at = "n", look = "NO PEDLARS, NO BAILIFFS, NO CHANDLERS. The last bit is still wet." },
  thing "west_tower" { hotspot = { 44, 0, 40, 68 }, name = "west tower", look = "Mortgaged." },
  thing "east_tower" { hotspot = { 236, 0, 40, 68 }, name = "east tower", look = "Mortgaged to pay for the other." },
  thing "torch" {
    at = { 9, 3 },
    offset = { -8, -4 },
    stand = { 10, 4 },
    with = elements.fire,
    light = 3,
    look = function()
      say(stage.is_evening() and "At last it has an excuse." or "Burning in broad daylight. No wonder they're in debt.")
    end,
  },
  thing "spare_torch" {
    at = { 12, 3 },
    offset = { 8, -4 },
    stand = { 11, 4 },
    with = elements.fire,
    name = "other torch",
    sprite = "torch",
    light = 3,
    look = "To help you see the first one.",
  },
  thing "banner" { hotspot = { 92, 16, 18, 36 }, look = "The royal motto: NEXT WEEK, WITHOUT FAIL." },
  thing "old_banner" { hotspot = { 213, 16, 18, 36 }, name = "old banner", look = "The old motto: IT'S IN THE POST." },
  thing "oak" { at = "t", look = "The last collector waited here. He brought an acorn for lunch." },
  thing "elm" { at = "T", offset = { 4, 32 }, look = "The only branch of the estate that's growing." },
  thing "rock" { at = "k", sprite = "boulder", look = "I've been told to get blood out of one. This is for practice." },
  thing "reeds" { at = "r", sprite = "bulrushes", look = "Bulrushes. The one thing here in any kind of rush." },
  thing "sedge" { at = "R", offset = { 0, -6 }, look = "A frog lived here, until the King asked it for a loan." },
  thing "bramble" { at = "B", look = "This one is vacant. It would suit a junior bailiff." },
  thing "daisies" { at = "F", solid = false, look = "He pays me, he pays me not." },
  thing "flowers" {
    at = "f",
    sprite = "forget_me_nots",
    solid = false,
    look = "Forget-me-nots. We planted them, as a hint.",
  },
}

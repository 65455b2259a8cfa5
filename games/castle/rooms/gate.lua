-- An outdoor room: its own tiles, an open edge, and a conversation that unfolds.

local elements = require "elements"

state { heard_of_death = false }

room "gate" {
  name = "Castle Arrears",
  tiles = { ["."] = "grass", [":"] = "dirt", ["~"] = "water", ["="] = "bridge", ["#"] = "rampart" },
  map = [[
    ###############
    #######=#######
    ~~~~~~~=~~~~~~~
    ~~~~~~~=~~~~~~~
    r~~~...:...R...
    .....n.::::::::
    .......::.....f
    .t....@:...b...
    ...F..::.......
    ..B...:...k..T.]],
  edges = { east = "garden" },

  actor "sergeant" {
    at = { 9, 5 },
    name = "Sergeant Plinth",
    sprite = "guard",
    color = "#f4b994",
    look = "Six feet of armour, with five feet of sergeant in it.",
    take = "He's the only thing here that's nailed down.",
    with = {
      bill = function(self)
        self:say "Can't read on duty, miss. Can't off duty either, but on duty it's a rule."
      end,
      bread = function(self)
        self:say "No returns."
      end,
    },
    topics = {
      topic "king" {
        ask = "I've come to see the King about a bill.",
        once = true,
        reply = function(self)
          self:say "That'd be the late King, miss."
          say "Eleven years late."
          self:say "Dead, miss. Since Tuesday. He saw your letter and came over all deceased."
          say "Who says so?"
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
          self:say "Nobody's paid anything here in years, miss. It'd only upset people."
          self:say "And don't go trying the kitchen door, east through the garden, which isn't locked."
        end,
      },
      topic "garden" {
        ask = "Who guards the back of the castle?",
        when = function()
          return state.heard_of_death
        end,
        reply = function(self)
          self:say "The goose. We didn't appoint her."
          self:say "His Majesty tried to go out that way once. We don't speak of it."
        end,
      },
      topic "lunch" {
        ask = "You look hungry.",
        once = true,
        reply = function(self)
          self:say "I've been working on this loaf since spring. It's stopped two arrows."
          self:say "You have it. I'm beaten."
          gain "bread"
        end,
      },
    },
  },

  thing "portcullis" {
    at = { 8, 2 },
    sprite = "gate",
    look = "Half a ton of no.",
    use = "It's shut, with feeling.",
    with = { bill = "I pushed the last one through here. It came back as a paper hat." },
  },

  thing "moat" {
    at = { 6, 4 },
    sprite = "lilies",
    look = "The castle's only liquid asset.",
    take = "It would go straight through my pockets.",
    use = "I can't swim, and that isn't entirely water.",
    with = elements.water,
  },

  thing "notice" {
    at = "n",
    sprite = "sign",
    look = "NO PEDLARS, NO BAILIFFS, NO CHANDLERS. The last bit is still wet.",
  },

  thing "west_tower" { at = { 4, 3 }, name = "west tower", sprite = "tower", look = "Mortgaged." },
  thing "east_tower" {
    at = { 12, 3 },
    name = "east tower",
    sprite = "tower",
    look = "Mortgaged to pay for the other.",
  },
  thing "torch" { at = { 7, 2 }, with = elements.fire, look = "Burning in broad daylight. No wonder they're in debt." },
  thing "spare_torch" {
    at = { 9, 2 },
    name = "other torch",
    sprite = "torch",
    with = elements.fire,
    look = "To help you see the first one.",
  },
  thing "banner" { at = { 6, 2 }, look = "The royal motto: NEXT WEEK, WITHOUT FAIL." },
  thing "old_banner" {
    at = { 10, 2 },
    name = "old banner",
    sprite = "banner",
    look = "The old motto: IT'S IN THE POST.",
  },
  thing "oak" { at = "t", sprite = "tree", look = "The last collector waited here. He brought an acorn for lunch." },
  thing "elm" { at = "T", sprite = "tree", look = "The only branch of the estate that's growing." },
  thing "bush" {
    at = "b",
    look = "There's a bailiff in it. We nod, professionally.",
    talk = "He says he's a bush.",
  },
  thing "rock" { at = "k", look = "I've been told to get blood out of one. This is for practice." },
  thing "reeds" { at = "r", look = "Bulrushes. The one thing here in any kind of rush." },
  thing "sedge" { at = "R", sprite = "reeds", look = "A frog lived here, until the King asked it for a loan." },
  thing "bramble" { at = "B", sprite = "bush", look = "This one is vacant. It would suit a junior bailiff." },
  thing "daisies" { at = "F", sprite = "flowers", solid = false, look = "He pays me, he pays me not." },
  thing "flowers" { at = "f", solid = false, look = "Forget-me-nots. We planted them, as a hint." },
}

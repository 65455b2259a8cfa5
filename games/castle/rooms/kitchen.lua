-- Items that combine, and a trade.

local elements = require "elements"
local stage = require "stage"
local mood = stage.mood

state { wine_wanted = false, wine_brought = false }

local function make_candle()
  play_sound "squelch"
  hero:animate "work"
  consume("dripping", "string")
  gain "candle"
  say("Dip, turn, dip, turn. Four years of training, and it's a candle.", mood.happy)
end

local function hand_over_wine(cook)
  stage.exchange(cook)
  consume "wine"
  state.wine_brought = true
  play_sound "cork"
  cook:animate "throw"
  cook:say("Ooh, that's horrible. That'll do nicely.", mood.happy)
  stage.exchange(cook)
  gain "pepper"
  cook:say("There's your pepper. Keep it away from His Majesty's nose. He's a martyr to it, even now.", mood.sly)
end

room "kitchen" {
  name = "The kitchen",
  background = function()
    return stage.is_evening() and "art/kitchen_dusk.png" or "art/kitchen.png"
  end,
  map = [[
    ####################
    ####################
    ####################
    ###########H#####S##
    ##.................#
    #p.....m..........j#
    #............xxx...#
    #...TTTT..........b#
    #Kk.........t...CB##
    #########GG#########]],
  tint = stage.indoor_light,
  footsteps = stage.steps.stone,
  music = "grounds",
  ambience = "amb_kitchen",

  actor "cook" {
    at = "m",
    stand = { 10, 6 },
    name = "Mrs Ladle",
    portrait = "cook_face",
    color = "#b5cf6b",
    remarks = { "Dead men, and their seconds.", "More salt.", every = 15 },
    look = "She has forearms like hams, and hams like other people's pigs.",
    with = {
      wine = hand_over_wine,
      bill = function(self)
        self:say "Put it with mine, dear. I'm owed since the coronation."
      end,
    },
    topics = {
      topic "dinner" {
        ask = "Who is all this food for?",
        once = true,
        reply = function(self)
          self:say("The late King. We leave a tray by the body, out of respect.", mood.dead)
          say("And what happens to it?", mood.sly)
          self:say("He sends it back if it's cold.", mood.cross)
        end,
      },
      topic "pepper" {
        ask = "Could I borrow your pepper?",
        when = function()
          return not state.wine_brought
        end,
        reply = function(self)
          self:say("Borrow! You'll fit right in.", mood.happy)
          self:say "Fetch me a bottle of wine from the cellar, for the gravy, and it's yours."
          state.wine_wanted = true
        end,
      },
      topic "wine" {
        ask = "I've brought you some wine.",
        when = function()
          return has "wine"
        end,
        reply = hand_over_wine,
      },
      topic "light" {
        ask = "Have you a candle for the cellar?",
        when = function()
          return state.wine_wanted and not has "lit_lamp"
        end,
        reply = function(self)
          self:say("The last ones are all round the body. Some skinflint of a chandler cut us off.", mood.cross)
          say("Fancy.", mood.worried)
          self:say "Take what you like off the counter. If only we knew somebody in the trade."
        end,
      },
      topic "goose" {
        ask = "Have you thought of cooking the goose?",
        reply = function(self)
          self:say("Hush! She can hear through walls. The King himself is terrified of her.", mood.shocked)
        end,
      },
    },
  },

  thing "counter" { area = "x", sprite = "counter", look = "Scrubbed daily. It used to be a foot thicker." },

  item "lamp" {
    at = { 14, 7 },
    offset = { 0, -14 },
    name = "empty lamp",
    look = "A lamp with no candle. In the trade we call that a box.",
    take = stage.pick_up,
    use = "I rub it. Nothing. Even the genie has left.",
    with = {
      dripping = "That would be a lamp full of fat.",
      string = "A wick alone wouldn't last a second.",
      candle = function()
        hero:animate "work"
        consume("lamp", "candle")
        gain "candle_lamp"
        say("A perfect fit. Now for a flame.", mood.happy)
      end,
    },
  },

  item "dripping" {
    at = { 15, 7 },
    offset = { 0, -12 },
    name = "bowl of dripping",
    look = "Mutton fat. At the shop we'd call it Premium Tallow.",
    take = stage.pick_up,
    use = "It's nine tenths of a candle.",
    with = { string = make_candle },
  },

  item "fish" {
    at = { 16, 7 },
    offset = { 0, -11 },
    name = "herring",
    look = "It isn't red, so it's probably useful.",
    take = stage.pick_up,
  },

  thing "fireplace" {
    at = { 6, 4 },
    hotspot = { 78, 32, 60, 36 },
    offset = { 8, 1 },
    sprite = "fire",
    light = 5,
    look = "A good blaze. That's the east wing's furniture.",
    with = elements.fire,
  },
  thing "cauldron" {
    at = { 8, 4 },
    offset = { 3, 3 },
    default = "look",
    look = "Soup of the day. The day was in March.",
    use = "It stirs by itself.",
    with = elements.fire,
  },
  thing "torch" {
    at = { 19, 4 },
    offset = { 7, -12 },
    light = 3,
    look = "Pitch and rags. Amateur work.",
    with = elements.fire,
  },
  thing "table" { area = "T", sprite = "feast", look = "A light lunch for one corpse.", take = "She's counted it." },
  thing "block" {
    at = "t",
    name = "chopping table",
    sprite = "chopping_block",
    look = "Where they make the budget cuts.",
  },
  thing "shelf" {
    at = { 16, 4 },
    hotspot = { 233, 22, 30, 28 },
    look = "Preserves, pickles, and a jar marked NOT POISON (ASK FIRST).",
  },
  thing "dresser" {
    at = { 3, 4 },
    hotspot = { 31, 16, 34, 52 },
    look = "The best china. Each piece has a pawn ticket, like a little flag.",
  },
  thing "flour" { at = "K", look = "Self-raising. Unlike the money." },
  thing "turnips" { at = "k", look = "This year's taxes." },
  thing "jug" { at = "j", sprite = "milk_jug", look = "The milk of human kindness. It has gone off." },
  thing "pot" {
    at = "p",
    offset = { 6, 0 },
    sprite = "pot_and_kettle",
    look = "It has been calling the kettle names.",
  },
  thing "barrel" { at = "b", sprite = "scraped_barrel", look = "The bottom has been scraped right through." },
  thing "brine" {
    at = "B",
    name = "pickle barrel",
    sprite = "pickle_barrel",
    look = "A pretty pickle. Everyone here is in it.",
  },
  thing "crate" {
    at = "C",
    offset = { -3, 0 },
    sprite = "ham_crate",
    look = "FUNERAL HAM. DELIVER MONDAY. He died on Tuesday.",
  },

  exit "garden_door" { area = "G", to = "garden", name = "garden door", look = "Beyond it, the goose." },
  exit "hall_door" {
    at = "H",
    hotspot = { 170, 24, 28, 41 },
    to = "hall",
    name = "hall door",
    look = "I can hear snoring through it.",
  },
  exit "stairs" {
    at = "S",
    hotspot = { 266, 24, 28, 41 },
    to = "cellar",
    name = "cellar stairs",
    look = "Down, like the accounts.",
  },
}

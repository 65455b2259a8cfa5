-- Items that combine, and a trade.

local elements = require "elements"

state { wine_wanted = false, wine_brought = false }

local function make_candle()
  consume("dripping", "string")
  gain "candle"
  say "Dip, turn, dip, turn. Four years of training, and it's a candle."
end

local function hand_over_wine(cook)
  consume "wine"
  state.wine_brought = true
  cook:say "Ooh, that's horrible. That'll do nicely."
  gain "pepper"
  cook:say "There's your pepper. Keep it away from His Majesty's nose. He's a martyr to it, even now."
end

-- A thing blocks only its own tile. This one keeps feet out from under the ends of the tables.
tile "under_table" { solid = true, opaque = false, sprite = "stone_floor" }

room "kitchen" {
  name = "The kitchen",
  tiles = { x = "under_table" },
  map = [[
    ###############
    #########H#####
    #sw.F.c.....Sj#
    #.............#
    #....m....xdx.#
    #.............#
    #...xTx.......#
    #K...........b#
    #kp.......t.CB#
    #######G#######]],

  actor "cook" {
    at = "m",
    name = "Mrs Ladle",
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
          self:say "The late King. We leave a tray by the body, out of respect."
          say "And what happens to it?"
          self:say "He sends it back if it's cold."
        end,
      },
      topic "pepper" {
        ask = "Could I borrow your pepper?",
        when = function()
          return not state.wine_brought
        end,
        reply = function(self)
          self:say "Borrow! You'll fit right in."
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
          self:say "The last ones are all round the body. Some skinflint of a chandler cut us off."
          say "Fancy."
          self:say "Help yourself to the lamp and the dripping. There's string on the beans."
        end,
      },
      topic "goose" {
        ask = "Have you thought of cooking the goose?",
        reply = "Hush! She can hear through walls. The King himself is terrified of her.",
      },
    },
  },

  thing "counter" { at = "d", look = "Scrubbed daily. It used to be a foot thicker." },

  item "lamp" {
    at = { 11, 5 },
    offset = { 0, -8 },
    name = "empty lamp",
    look = "A lamp with no candle. In the trade we call that a box.",
    use = "I rub it. Nothing. Even the genie has left.",
    with = {
      dripping = "That would be a lamp full of fat. It needs a wick first.",
      string = "A wick alone wouldn't last a second. It needs fat round it.",
      candle = function()
        consume("lamp", "candle")
        gain "candle_lamp"
        say "A perfect fit. Now for a flame."
      end,
    },
  },

  item "dripping" {
    at = "d",
    offset = { 0, -5 },
    name = "bowl of dripping",
    look = "Mutton fat. Give it a wick and we'd call it Premium Tallow.",
    use = "It needs a wick.",
    with = { string = make_candle },
  },

  item "fish" {
    at = { 13, 5 },
    offset = { 0, -4 },
    name = "herring",
    look = "It isn't red, so it's probably useful.",
  },

  thing "fireplace" { at = "F", look = "A good blaze. That's the east wing's furniture.", with = elements.fire },
  thing "cauldron" {
    at = "c",
    look = "Soup of the day. The day was in March.",
    use = "It stirs by itself.",
    with = elements.fire,
  },
  thing "torch" { at = { 8, 2 }, look = "Pitch and rags. Amateur work.", with = elements.fire },
  thing "table" {
    at = "T",
    sprite = "long_table",
    look = "A light lunch for one corpse.",
    take = "She's counted it.",
  },
  thing "block" { at = "t", name = "chopping table", sprite = "table", look = "Where they make the budget cuts." },
  thing "shelf" { at = "s", look = "Preserves, pickles, and a jar marked NOT POISON (ASK FIRST)." },
  thing "dresser" {
    at = "w",
    sprite = "shelf",
    look = "The best china. Each piece has a pawn ticket, like a little flag.",
  },
  thing "flour" { at = "K", sprite = "sack", look = "Self-raising. Unlike the money." },
  thing "turnips" { at = "k", sprite = "sack", look = "This year's taxes." },
  thing "jug" { at = "j", sprite = "pot", look = "The milk of human kindness. It has gone off." },
  thing "pot" { at = "p", look = "It has been calling the kettle names." },
  thing "barrel" { at = "b", look = "The bottom has been scraped right through." },
  thing "brine" {
    at = "B",
    name = "pickle barrel",
    sprite = "barrel",
    look = "A pretty pickle. Everyone here is in it.",
  },
  thing "crate" { at = "C", look = "FUNERAL HAM. DELIVER MONDAY. He died on Tuesday." },

  exit "garden_door" {
    at = "G",
    to = "garden",
    name = "garden door",
    sprite = "door",
    look = "Beyond it, the goose.",
  },
  exit "hall_door" {
    at = "H",
    to = "hall",
    name = "hall door",
    sprite = "door",
    look = "I can hear snoring through it.",
  },
  exit "stairs" {
    at = "S",
    to = "cellar",
    name = "cellar stairs",
    sprite = "stairs_down",
    look = "Down, like the accounts.",
  },
}

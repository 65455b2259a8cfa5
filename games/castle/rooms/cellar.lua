-- Darkness that depends on what is carried, and a conversation with a menu inside it.

local stage = require "stage"
local mood = stage.mood

local function lit()
  return has "lit_lamp"
end

room "cellar" {
  name = "The cellar",
  background = "art/cellar.png",
  map = [[
    ####################
    ####################
    ####################
    ##S#################
    ##.................#
    #b.............g...#
    #B.......PP.....e..#
    #...n..............#
    ##xs........c..kKw##
    ####################]],
  fog = function()
    return { clear = lit() and 6 or 2, dim = lit() and 9 or 3 }
  end,
  tint = "#a4a8d8",
  footsteps = stage.steps.stone,
  music = "ledger",
  ambience = "amb_cellar",

  on_enter = function()
    if not lit() then
      say("Black as a bailiff's hat. I need a light, and somebody down here is doing sums.", mood.worried)
    end
  end,

  -- He is played for a while in the treasury, where state.audit is set.
  actor "ghost" {
    at = "g",
    stand = { 14, 6 },
    name = "Mr Tuppence",
    sprite = "tuppence",
    portrait = "tuppence_face",
    color = "#86c3d6",
    shown = function()
      return state.audit or lit()
    end,
    playable = false,
    speed = 6, -- as Wren's: the solver times a patrol for one pace
    light = 2,
    remarks = { "Carry the one...", "Woo, and so forth.", every = 12 },
    look = "The most transparent treasurer the kingdom ever had.",
    take = "My hand goes through. He makes a note of it.",
    with = {
      bill = function(self)
        stage.exchange(self)
        self:say("Oh, that's lovely. You've carried the nine and everything.", mood.happy)
        if state.audit and not state.grille_open then
          self:gain "bill"
          self:say("Goodness. It's heavier than it looks.", mood.shocked)
        end
      end,
      function(self)
        self:say("It would go straight through me. I can only handle paperwork.", mood.worried)
      end,
    },
    topics = {
      topic "who" {
        ask = "Are you a ghost?",
        once = true,
        reply = function(self)
          self:say "Royal Treasurer, deceased. I cannot rest until the books balance."
          say "How far out are they?"
          self:say(
            "Yours is the last bill. I have been dead six years, and I am so very tired of this cellar.",
            mood.worried
          )
        end,
      },
      topic "king" {
        ask = "About the King...",
        reply = "Do go on.",
        when = function()
          return not state.audit
        end,
        topics = {
          topic "dead" {
            ask = "Is he really dead?",
            reply = function(self)
              self:say("Certainly not. I should have been introduced.", mood.cross)
              self:say("Some of us worked very hard to be dead, and he just lies there, eating.", mood.cross)
            end,
          },
          topic "law" {
            ask = "Can I bill a dead man?",
            reply = "No. But under the Act of 1204, anyone who sneezes is legally alive.",
          },
          topic "sneeze" {
            ask = "What would make him sneeze?",
            reply = function(self)
              self:say "He has been in training. Pepper on Mondays, tickling on Thursdays."
              self:say("He was most particular about keeping the days apart.", mood.sly)
            end,
          },
        },
      },
      topic "treasury" {
        ask = "Where is the treasury?",
        when = function()
          return not state.audit
        end,
        reply = "Behind the library. I hid the handle where nobody in this family would ever touch it.",
      },
      topic "grille" {
        ask = "How does the grille open?",
        when = function()
          return state.audit and not state.grille_open
        end,
        reply = "It takes two officers: one with some weight, and one with a head for figures. I left myself a note.",
      },
    },
  },

  item "wine" {
    at = "w",
    name = "bottle of wine",
    shown = lit,
    look = "Chateau Despair. The label says: FOR GRAVY OR SIEGES.",
    take = stage.pick_up,
    use = "I'm an apprentice. I'm not allowed to be that unhappy yet.",
  },

  thing "cask" {
    at = { 6, 4 },
    hotspot = { 76, 29, 40, 40 },
    look = "Empty. It has an echo, and the echo wants paying.",
  },
  thing "tun" {
    at = { 10, 4 },
    hotspot = { 134, 29, 40, 40 },
    name = "great cask",
    look = "Laid down for a rainy day. Then it rained.",
  },
  thing "rack" {
    at = { 14, 4 },
    hotspot = { 195, 26, 34, 42 },
    name = "wine rack",
    look = "All empties, put back to keep up appearances.",
  },
  thing "top_rack" {
    at = { 17, 4 },
    hotspot = { 253, 26, 34, 42 },
    name = "best wine rack",
    look = "Cold tea, but a very good year.",
  },
  thing "ledger" {
    at = "e",
    sprite = "ledger_desk",
    look = "The accounts. They ran out of red ink and went on in jam.",
  },
  thing "bones" { at = "n", sprite = "queuer", look = "He's holding a ticket. It says: YOU ARE NEXT IN THE QUEUE." },
  thing "barrel" { at = "b", sprite = "beer_barrel", offset = { 0, -6 }, look = "Small beer. Smaller every year." },
  thing "vinegar" { at = "B", sprite = "vinegar_barrel", look = "It came in as wine, and heard about the wages." },
  thing "crate" {
    at = "x",
    sprite = "letter_crate",
    offset = { -3, 0 },
    look = "Our first ten letters, filed under LATER.",
  },
  thing "sack" { at = "s", sprite = "the_sack", look = "Everyone here has been promised it." },
  thing "chest" { at = "c", sprite = "empty_chest", look = "The emergency fund. A moth has starved in it." },
  thing "jar" { at = "k", sprite = "swear_jar", look = "The swear jar. More IOUs, some of them quite rude." },
  thing "keg" {
    at = "K",
    sprite = "powder_keg",
    look = "GUNPOWDER. I'll admire it from here.",
    with = { lit_lamp = "No." },
  },
  thing "cobweb" { area = "P", sprite = "pier", look = "The only one here with a net income." },

  exit "stairs" {
    at = "S",
    hotspot = { 25, 22, 30, 42 },
    to = "kitchen",
    look = "Up to the light, and the smell of gravy.",
  },
}

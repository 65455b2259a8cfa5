-- Darkness that depends on what is carried, and a conversation with a menu inside it.

local function lit()
  return has "lit_lamp"
end

room "cellar" {
  name = "The cellar",
  music = false,
  map = [[
    ###############
    ##S############
    #....C.D..R.W.#
    #.............#
    #b....###...g.#
    #B....###.....#
    #.............#
    #..n.....e...w#
    #xs.....c...kK#
    ###############]],
  fog = function()
    return { clear = lit() and 5 or 2, dim = lit() and 7 or 3 }
  end,

  on_enter = function()
    if not lit() then
      say "Black as a bailiff's hat. I need a light, and somebody down here is doing sums."
    end
  end,

  actor "ghost" {
    at = "g",
    name = "Mr Tuppence",
    color = "#86c3d6",
    shown = lit,
    light = 2,
    remarks = { "Carry the one...", "Woo, and so forth.", every = 12 },
    look = "The most transparent treasurer the kingdom ever had.",
    take = "My hand goes through. He makes a note of it.",
    with = {
      bill = function(self)
        self:say "Oh, that's lovely. You've carried the nine and everything."
      end,
    },
    topics = {
      topic "who" {
        ask = "Are you a ghost?",
        once = true,
        reply = function(self)
          self:say "Royal Treasurer, deceased. I cannot rest until the books balance."
          say "How far out are they?"
          self:say "Yours is the last bill. I have been dead six years, and I am so very tired of this cellar."
        end,
      },
      topic "king" {
        ask = "About the King...",
        reply = "Do go on.",
        topics = {
          topic "dead" {
            ask = "Is he really dead?",
            reply = function(self)
              self:say "Certainly not. I should have been introduced."
              self:say "Some of us worked very hard to be dead, and he just lies there, eating."
            end,
          },
          topic "law" {
            ask = "Can I bill a dead man?",
            reply = "No. But under the Act of 1204, anyone who sneezes is legally alive.",
          },
          topic "sneeze" {
            ask = "What would make him sneeze?",
            reply = "Pepper or feathers he can withstand. He has been practising. But never both at once.",
          },
        },
      },
      topic "treasury" {
        ask = "Where is the treasury?",
        reply = "Behind the library. Pull the one book that nobody in this family would ever open.",
      },
    },
  },

  item "wine" {
    at = "w",
    name = "bottle of wine",
    shown = lit,
    look = "Chateau Despair. The label says: FOR GRAVY OR SIEGES.",
    use = "I'm an apprentice. I'm not allowed to be that unhappy yet.",
  },

  thing "cask" { at = "C", look = "Empty. It has an echo, and the echo wants paying." },
  thing "tun" {
    at = "D",
    name = "great cask",
    sprite = "cask",
    look = "Laid down for a rainy day. Then it rained.",
  },
  thing "rack" {
    at = "R",
    name = "wine rack",
    sprite = "wine_rack",
    look = "All empties, put back to keep up appearances.",
  },
  thing "top_rack" {
    at = "W",
    name = "best wine rack",
    sprite = "wine_rack",
    look = "Cold tea, but a very good year.",
  },
  thing "ledger" { at = "e", sprite = "desk", look = "The accounts. They ran out of red ink and went on in jam." },
  thing "bones" { at = "n", solid = false, look = "He's holding a ticket. It says: YOU ARE NEXT IN THE QUEUE." },
  thing "barrel" { at = "b", look = "Small beer. Smaller every year." },
  thing "vinegar" { at = "B", sprite = "barrel", look = "It came in as wine, and heard about the wages." },
  thing "crate" { at = "x", look = "Our first ten letters, filed under LATER." },
  thing "sack" { at = "s", look = "Everyone here has been promised it." },
  thing "chest" { at = "c", sprite = "chest_open", look = "The emergency fund. A moth has starved in it." },
  thing "jar" { at = "k", sprite = "pot", look = "The swear jar. More IOUs, some of them quite rude." },
  thing "keg" {
    at = "K",
    sprite = "barrel",
    look = "GUNPOWDER. I'll admire it from here.",
    with = { lit_lamp = "No." },
  },
  thing "cobweb" { at = { 8, 6 }, look = "The only one here with a net income." },

  exit "stairs" { at = "S", to = "kitchen", look = "Up to the light, and the smell of gravy." },
}

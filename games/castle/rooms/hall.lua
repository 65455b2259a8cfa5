-- A cutscene, and a door that needs a key.

local elements = require "elements"

state { king_awake = false, gallery_open = false }

local function resurrection()
  local king = actors.king
  cutscene(function()
    walk { 7, 6 }
    hero:face "north"
    hero:animate "reach"
    consume "peppered_feather"
    say "With my deepest sympathy."
    things.body:say "Ah... aah..."
    wait(0.6)
    state.king_awake = true
    play_sound "sneeze"
    camera.shake(0.5)
    king:say "WAAH-CHOO!"
    hero:face(king)
    say "Bless you. That's 412 crowns and ninepence."
    king:say "A miracle! We are restored! Let there be a holiday, on which no business is done!"
    say "Your Majesty."
    king:walk { 11, 6 }
    king:say "Oh, very well. We HAVE the money. It is in the vault."
    king:say "We have forgotten the password."
    say "For eleven years?"
    king:say "It became harder and harder to bring up. In the end it seemed simpler to die."
    king:walk { 9, 6 }
    king:face(hero)
    king:say "There is a reminder in our diary, in the bedchamber. Take the gallery key."
    gain "key"
    king:say "And avoid the Corporal. We ordered him to stop everyone, and he won't take new orders from a corpse."
  end)
end

local function unlock()
  play_sound "unlock"
  consume "key"
  state.gallery_open = true
  say "It turns. Something in this castle works."
end

tile "under_bier" { solid = true, opaque = false, sprite = "red_carpet" }

room "hall" {
  name = "The great hall",
  tiles = { ["."] = "marble", ["="] = "carpet", x = "under_bier" },
  map = [[
    ###############
    ############G##
    #a....===.....#
    #..p..===..q..#
    #....cxxxd....#
    #.....===.....#
    #.....===.....#
    #..P..===..Q..#
    #t....===....w#
    #######K#######]],

  thing "body" {
    at = { 8, 5 },
    name = function()
      return state.king_awake and "bier" or "The late King"
    end,
    sprite = function()
      return state.king_awake and "bier" or "king_in_state"
    end,
    look = function()
      say(
        state.king_awake and "Full of crumbs." or "King Osric the Overdue, at peace. There's fresh gravy in his beard."
      )
    end,
    take = "I was told to bring back the money, not the customer.",
    talk = function(self)
      if state.king_awake then
        return say "It has less to say than it used to."
      end
      say "Your Majesty? Are you dead?"
      self:say "Yes."
      say "I'll have to prove otherwise. A good sneeze would do it."
    end,
    with = {
      bill = "I hold it in front of his face. He shuts his eyes harder.",
      feather = "His nose twitches, and holds. The feather needs seasoning.",
      pepper = "It only lodges in his beard. I need something to get it right up there.",
      fish = "He is dead, not a seal.",
      peppered_feather = resurrection,
    },
  },

  actor "king" {
    at = { 9, 6 },
    name = "King Osric",
    color = "#fbd75b",
    shown = function()
      return state.king_awake
    end,
    look = "He looks very well, for a man who was dead at lunch.",
    with = {
      bill = function(self)
        self:say "Careful. We may have a relapse."
      end,
    },
    topics = {
      topic "password" {
        ask = "Can you remember anything about the password?",
        reply = "Five letters. We woke up screaming it. The rest is in our diary.",
      },
      topic "corporal" {
        ask = "How do I get past the Corporal?",
        reply = "He goes round and round. Keep a wall between you. It is how we deal with everyone.",
      },
      topic "death" {
        ask = "What was it like, being dead?",
        reply = "Restful. People said such nice things. We took names.",
      },
    },
  },

  exit "gallery_door" {
    at = "G",
    to = "gallery",
    name = "gallery door",
    sprite = function()
      return state.gallery_open and "door_open" or "door"
    end,
    when = function()
      return state.gallery_open
    end,
    refuse = function()
      if has "key" then
        return unlock()
      end
      say "Locked. The King will have the key."
    end,
    look = "To the royal apartments. PRIVATE, it says, and then NOT IN.",
    with = { key = unlock },
  },

  exit "kitchen_door" {
    at = "K",
    to = "kitchen",
    name = "kitchen door",
    sprite = "door",
    look = "Worn smooth by trays.",
  },

  thing "throne" { at = { 8, 3 }, look = "Rented.", use = "I've checked behind the cushion. So has everyone." },
  thing "candles" {
    at = "c",
    sprite = "candelabra",
    look = "Those are OURS.",
    take = "They're evidence.",
    with = elements.fire,
  },
  thing "more_candles" {
    at = "d",
    name = "more candles",
    sprite = "candelabra",
    look = "Burning at a penny an hour.",
    take = "He'd only take it off the bill.",
    with = elements.fire,
  },
  thing "armour" { at = "a", name = "suit of armour", look = "The army.", talk = "It's on unpaid leave." },
  thing "tray" {
    at = "t",
    sprite = "table",
    look = "The book of condolence. The first entry is in his handwriting.",
  },
  thing "wreath" { at = "w", name = "urn", sprite = "pot", look = "For the royal ashes. He keeps biscuits in it." },
  thing "pillar" { at = "p", look = "A pillar of the community." },
  thing "column" { at = "q", sprite = "pillar", look = "The only column here that adds up." },
  thing "prop" { at = "P", name = "hollow pillar", sprite = "pillar", look = "Cardboard. They sold the real one." },
  thing "support" {
    at = "Q",
    name = "sturdy pillar",
    sprite = "pillar",
    look = "The King's visible means of support.",
  },
  thing "banner" { at = { 7, 2 }, look = "A crown on a field of red. Like the accounts." },
  thing "tapestry" { at = { 9, 2 }, sprite = "banner", look = "It covers the crack, which covers the damp." },
  thing "window" { at = { 5, 2 }, look = "A fine view of everything he owes." },
  thing "far_window" {
    at = { 11, 2 },
    name = "lookout window",
    sprite = "window",
    look = "For spotting chandlers.",
  },
  thing "portrait" { at = { 3, 2 }, look = "The King. The painter stopped when the money did, at the neck." },
}

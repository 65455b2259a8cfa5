-- A cutscene, and a door that needs a key.

local elements = require "elements"
local stage = require "stage"
local mood = stage.mood

state { king_awake = false, gallery_open = false }

local function resurrection(body)
  local king = actors.king
  cutscene(function()
    hero:move { 8, 7 }
    say("With my deepest sympathy.", mood.sly)
    play_sound "pepper"
    hero:animate "work"
    consume "peppered_feather"
    body:animate "twitch"
    actors.corpse:say("Ah... {pause=0.4}aah...", mood.worried)
    play_sound "sneeze"
    body:animate "gasp"
    together(function()
      body:animate "sneeze"
      state.scene = "sitting"
    end, function()
      camera.shake(0.5, 3)
    end, function()
      hero:animate "cheer"
    end)
    king:say("WAAH-CHOO!", mood.shocked)
    say("Bless you. That's 412 crowns and ninepence.", mood.happy)
    state.scene, state.king_awake = "", true
    king:animate "cheer"
    king:say("A miracle! We are restored! Let there be a holiday, on which no business is done!", mood.happy)
    king:walk { 14, 8 }
    walk { 9, 8 }
    say("Your Majesty.", mood.cross)
    king:face(hero)
    king:say("Oh, very well. We HAVE the money. It is in the vault.", mood.cross)
    king:say("We have forgotten the password.", mood.worried)
    say("For eleven years?", mood.shocked)
    king:say("It became harder and harder to bring up. In the end it seemed simpler to die.", mood.worried)
    king:walk "k"
    king:face(hero)
    king:say "There is a reminder in our diary, in the bedchamber. Take the gallery key."
    stage.exchange(king)
    gain "key"
    king:say(
      "And avoid the Corporal. We ordered him to stop everyone, and he won't take new orders from a corpse.",
      mood.sly
    )
  end)
end

local function unlock()
  hero:animate "reach"
  play_sound "unlock"
  consume "key"
  state.gallery_open = true
  say("It turns. Something in this castle works.", mood.happy)
end

local function no_ceremony()
  return state.scene ~= "ceremony"
end

-- Only an actor has a portrait, so this one speaks for the body.
actor "corpse" { name = "The late King", sprite = false, portrait = "king_face", color = "#fbd75b" }

room "hall" {
  name = "The great hall",
  background = function()
    return stage.is_evening() and "art/hall_dusk.png" or "art/hall.png"
  end,
  foreground = function()
    return state.scene == "ceremony" and "art/four_hundred_candles.png"
  end,
  tiles = { ["="] = "rug" },
  map = [[
    ####################
    ####################
    ####################
    ################G###
    ##..a...####......##
    #p....c..==..d....q#
    #.......xxxxy......#
    #......===k==......#
    ##P.t....==....w.Q##
    #########KK#########]],
  tint = function()
    return no_ceremony() and stage.indoor_light()
  end,
  footsteps = stage.steps.stone,
  music = function()
    return no_ceremony() and "wake" or "ending"
  end,
  ambience = "amb_hall",

  thing "body" {
    area = "x",
    stand = { 8, 7 },
    name = function()
      return state.king_awake and "bier" or "The late King"
    end,
    sprite = function()
      return state.king_awake and "bier" or state.scene == "sitting" and "king_sitting" or "king_in_state"
    end,
    shown = no_ceremony,
    look = function()
      say(
        state.king_awake and "Full of crumbs." or "King Osric the Overdue, at peace. There's fresh gravy in his beard."
      )
    end,
    take = "I was told to bring back the money, not the customer.",
    default = function()
      return state.king_awake and "look" or "talk"
    end,
    talk = function()
      if state.king_awake then
        return say "It has less to say than it used to."
      end
      play_sound "snore"
      say "Your Majesty? Are you dead?"
      actors.corpse:say("Yes.", mood.dead)
      say("I'll have to prove otherwise. And that is a very delicate-looking nose.", mood.sly)
    end,
    with = {
      bill = function()
        say(state.king_awake and "Full of crumbs." or "I hold it in front of his face. He shuts his eyes harder.")
      end,
      feather = function(self)
        hero:animate "work"
        self:animate "twitch"
        say "His nose twitches, and holds. The feather needs seasoning."
      end,
      pepper = function(self)
        play_sound "pepper"
        hero:animate "work"
        self:animate "twitch"
        say "It only lodges in his beard. So near, and yet so far from the nostril."
      end,
      fish = "He is dead, not a seal.",
      peppered_feather = resurrection,
    },
  },

  actor "king" {
    at = "k",
    stand = { 9, 8 },
    name = "King Osric",
    portrait = "king_face",
    color = "#fbd75b",
    speed = 5,
    shown = function()
      return state.king_awake
    end,
    look = "He looks very well, for a man who was dead at lunch.",
    with = {
      bill = function(self)
        self:say("Careful. We may have a relapse.", mood.worried)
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
        reply = function(self)
          self:say("Restful. People said such nice things. We took names.", mood.sly)
        end,
      },
    },
  },

  exit "gallery_door" {
    at = "G",
    offset = { 0, 1 },
    to = "gallery",
    name = "gallery door",
    sprite = function()
      return state.gallery_open and "open_door" or "oak_door"
    end,
    when = function()
      return state.gallery_open
    end,
    refuse = function()
      if has "key" then
        return unlock()
      end
      play_sound "locked"
      hero:animate "work"
      say "Locked. The King will have the key."
    end,
    look = "To the royal apartments. PRIVATE, it says, and then NOT IN.",
    with = { key = unlock },
  },

  exit "kitchen_door" { area = "K", to = "kitchen", name = "kitchen door", look = "Worn smooth by trays." },

  thing "throne" {
    at = { 10, 5 },
    hotspot = { 146, 25, 32, 42 },
    default = "look",
    look = "Rented.",
    use = "I've checked behind the cushion. So has everyone.",
  },
  thing "candles" {
    at = "c",
    sprite = "candelabra",
    light = 4,
    look = "Those are OURS.",
    take = "They're evidence.",
    with = elements.fire,
  },
  thing "more_candles" {
    at = "d",
    name = "more candles",
    sprite = "candelabra",
    light = 4,
    look = "Burning at a penny an hour.",
    take = "He'd only take it off the bill.",
    with = elements.fire,
  },
  thing "armour" {
    at = "a",
    name = "suit of armour",
    sprite = "suit_of_armour",
    look = "The army.",
    talk = "It's on unpaid leave.",
  },
  thing "tray" {
    at = "y",
    sprite = "dinner_tray",
    shown = no_ceremony,
    look = "An offering for the departed. He has left the sprouts.",
  },
  thing "book" {
    at = "t",
    sprite = "condolence_book",
    look = "The book of condolence. The first entry is in his handwriting.",
  },
  thing "wreath" { at = "w", name = "urn", sprite = "urn", look = "For the royal ashes. He keeps biscuits in it." },
  thing "pillar" { at = "p", sprite = "fine_pillar", look = "A pillar of the community." },
  thing "column" { at = "q", sprite = "tallied_pillar", look = "The only column here that adds up." },
  thing "prop" {
    at = "P",
    name = "hollow pillar",
    sprite = "cardboard_pillar",
    look = "Cardboard. They sold the real one.",
  },
  thing "support" {
    at = "Q",
    name = "sturdy pillar",
    sprite = "sturdy_pillar",
    look = "The King's visible means of support.",
  },
  thing "banner" {
    at = { 8, 4 },
    hotspot = { 108, 8, 18, 36 },
    look = "A crown on a field of red. Like the accounts.",
  },
  thing "tapestry" {
    at = { 13, 4 },
    hotspot = { 193, 9, 24, 34 },
    look = "It covers the crack, which covers the damp.",
  },
  thing "window" { at = { 6, 4 }, hotspot = { 78, 7, 20, 38 }, look = "A fine view of everything he owes." },
  thing "far_window" {
    at = { 15, 4 },
    hotspot = { 224, 7, 20, 38 },
    name = "lookout window",
    look = "For spotting chandlers.",
  },
  thing "portrait" {
    at = { 4, 4 },
    hotspot = { 42, 14, 24, 28 },
    look = "The King. The painter stopped when the money did, at the neck.",
  },
}

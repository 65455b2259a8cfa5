-- A choice, and an exit that stays hidden until it is found.

local past_the_corporal = require "rooms.gallery"
local stage = require "stage"
local mood = stage.mood

state { passage_open = false }

local function pull_a_book(shelf)
  local book = choose { "Great Excuses, Volume IX", "Paying Your Way", "Lying Still for Pleasure and Profit", "None" }
  if book == 4 then
    return
  end
  hero:animate "reach"
  play_sound "book"
  if book == 1 then
    return say "It falls open at 'The dog ate my treasury'."
  elseif book == 3 then
    return say "Heavily underlined, with gravy on it."
  end
  shelf:animate "tilt"
  play_sound "bookcase"
  together(function()
    shelf:animate "sink"
    state.passage_open = true
  end, function()
    camera.shake(2, 1)
  end, function()
    walk { 13, 6 }
    hero:face "north"
  end)
  say("Never been opened. It was holding up the whole of Finance.", mood.shocked)
  actors.monk:face(hero)
  actors.monk:say("Shh.", mood.cross)
end

room "library" {
  name = "The library",
  background = "art/library.png",
  tiles = { ["="] = "rug" },
  map = [[
    ####################
    ####################
    ####################
    #############S######
    ##......c.........##
    #..m..............##
    ##.d..========..g..#
    #.....========.....#
    ##x......==....th.##
    #########GG#########]],
  tint = "#c4bce0",
  footsteps = stage.steps.wood,
  music = "tiptoe",
  ambience = "amb_library",
  on_enter = past_the_corporal,

  actor "monk" {
    at = "m",
    stand = { 6, 6 },
    name = "Brother Quire",
    portrait = "monk_face",
    color = "#d4a468",
    look = "The librarian. He has taken a vow of other people's silence.",
    with = {
      bill = function(self)
        self:say("Overdue? How dreadful. What is the fine?", mood.shocked)
      end,
    },
    topics = {
      topic "hello" {
        ask = "Hello.",
        once = true,
        reply = function(self)
          self:say("SHH! ... Forgive me. I get so few chances.", mood.happy)
        end,
      },
      topic "passage" {
        ask = "Is there a secret passage in here?",
        when = function()
          return not state.passage_open
        end,
        reply = function(self)
          self:say("I couldn't say. Nor could I say why one of my shelves has a draught.", mood.sly)
        end,
      },
      topic "lock" {
        ask = "How does the vault's lock work?",
        reply = function(self)
          self:say "You offer it a word. Green is the right letter in the right place. Yellow is right, but misfiled."
          self:say("Six tries, and then it forgets you ever asked. It was built for this family.", mood.sly)
        end,
      },
    },
  },

  thing "finance" {
    at = "S",
    offset = { 0, 3 },
    name = "Finance shelf",
    sprite = "finance_shelf",
    shown = function()
      return not state.passage_open
    end,
    look = "One of these books is suspiciously clean.",
    use = pull_a_book,
    take = pull_a_book,
  },

  exit "passage" {
    at = "S",
    hotspot = { 202, 16, 28, 50 },
    to = "treasury",
    name = "secret passage",
    shown = function()
      return state.passage_open
    end,
    look = "There's a sign: SECRET PASSAGE. MIND THE STEP.",
  },

  thing "history" {
    at = { 3, 4 },
    hotspot = { 24, 10, 32, 56 },
    name = "History shelf",
    look = "It repeats itself. They've two of each.",
  },
  thing "law" { at = { 5, 4 }, hotspot = { 56, 10, 32, 56 }, name = "Law shelf", look = "Loopholes, A to K." },
  thing "more_law" {
    at = { 7, 4 },
    hotspot = { 88, 10, 32, 56 },
    name = "second Law shelf",
    look = "Loopholes, L to Z.",
  },
  thing "fiction" {
    at = { 12, 4 },
    hotspot = { 168, 10, 32, 56 },
    name = "Fiction shelf",
    look = "The royal tax returns.",
  },
  thing "poetry" {
    at = { 16, 4 },
    hotspot = { 232, 10, 32, 56 },
    name = "Poetry shelf",
    look = "Owed to a Nightingale.",
  },
  thing "travel" {
    at = { 18, 4 },
    hotspot = { 264, 10, 32, 56 },
    name = "Travel shelf",
    look = "Countries that won't send you back.",
  },
  thing "desk" {
    at = "d",
    sprite = "loans_desk",
    light = 3,
    look = "The loans register. Every book here belongs to another library.",
  },
  thing "globe" {
    at = "g",
    sprite = "old_globe",
    look = "He was very upset to learn that it is round, and they can come at him from behind.",
  },
  thing "candles" {
    at = "c",
    offset = { -8, 0 },
    sprite = "candelabra",
    light = 4,
    look = "Our reading range. Guaranteed not to give away the ending.",
  },
  thing "window" {
    at = { 10, 4 },
    hotspot = { 134, 12, 20, 38 },
    look = "Moonlight. Free, and therefore the King's favourite.",
  },
  thing "table" {
    at = "t",
    offset = { -4, 0 },
    sprite = "bare_table",
    look = "A table of contents. Somebody has sold the contents.",
  },
  thing "chair" {
    at = "h",
    offset = { 2, 0 },
    sprite = "short_chair",
    look = "The Chair of Economics. One leg is short.",
  },
  thing "crate" { at = "x", sprite = "returns_box", look = "RETURNS. Empty, and rather dusty." },

  exit "door" { area = "G", to = "gallery", name = "gallery door", look = "It has been trained not to creak." },
}

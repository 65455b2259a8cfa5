-- One thing in two states, and the clue to the lock.

local past_the_corporal = require "rooms.gallery"
local stage = require "stage"
local mood = stage.mood

state { cat_moved = false, read_diary = false }

local function read_diary(diary)
  if not state.cat_moved then
    diary:animate "glare"
    return say "The diary is under a cat. I'll have to make it a better offer."
  end
  play_sound "page"
  say "MONDAY. Letter from the chandler. Have had an idea."
  say "And inside the cover: PASSWORD, FIVE LETTERS."
  say "THE ONE CREATURE WE TRULY FEAR. SHE WAITS AT OUR BACK DOOR WITH A BILL."
  say("I'm flattered, but Wren has only four.", mood.sly)
  state.read_diary = true
end

local function pay_the_cat(diary)
  hero:animate "give"
  consume "fish"
  play_sound "meow"
  diary:animate "glare"
  actors.cat:move { 5, 8 }
  state.cat_moved = true
  actors.cat:walk "f"
  play_sound "purr"
  hero:face(actors.cat)
  say("The cat accepts, and retires to the fire. First official I've met who does what he's paid for.", mood.happy)
end

room "bedchamber" {
  name = "The royal bedchamber",
  background = "art/bedchamber.png",
  tiles = { ["="] = "rug", b = "wall" },
  map = [[
    ####################
    ####################
    ####################
    ####################
    #######bbb....f..###
    ###....bbb.......###
    ##..d..======...h.##
    ##.....======....k##
    ###p....====....C###
    #########GG#########]],
  tint = stage.indoor_light,
  footsteps = stage.steps.wood,
  music = "tiptoe",
  ambience = "amb_bedchamber",
  on_enter = past_the_corporal,

  thing "diary" {
    at = "d",
    stand = { 6, 7 },
    sprite = function()
      return state.cat_moved and "diary_desk" or "cat_on_diary"
    end,
    name = function()
      return state.cat_moved and "diary" or "cat on a diary"
    end,
    look = read_diary,
    use = read_diary,
    take = function()
      say(state.cat_moved and "I can read it here." or "The cat shows me one claw. Just the one.")
    end,
    talk = function()
      say(state.cat_moved and "Dear diary: pay up." or "It opens one eye, in case I'm a fish.")
    end,
    with = { fish = pay_the_cat },
  },

  actor "cat" {
    at = "f",
    name = "cat",
    solid = true,
    shown = function()
      return state.cat_moved
    end,
    default = "look",
    look = "The Chancellor, according to his collar.",
    talk = "He is not taking questions.",
    use = function()
      play_sound "purr"
      hero:animate "stoop"
      say "He purrs. There will be a fee."
    end,
  },

  thing "bed" {
    area = "b",
    sprite = "four_poster",
    default = "look",
    look = "King-size. It would be.",
    use = "Nothing under the mattress but a pea.",
  },
  thing "wardrobe" {
    at = { 6, 5 },
    hotspot = { 77, 14, 32, 56 },
    default = "look",
    look = "Full of new clothes, bought from an emperor.",
    use = "It seems to be empty.",
  },
  thing "fireplace" {
    at = { 14, 4 },
    hotspot = { 206, 31, 38, 36 },
    offset = { 9, 3 },
    sprite = "small_fire",
    light = 5,
    look = "Heated entirely by final demands.",
  },
  thing "candles" {
    at = { 3, 8 },
    offset = { 4, 0 },
    sprite = "candelabra",
    light = 3,
    look = "He sleeps with a night light. OUR night light.",
  },
  thing "window" {
    at = { 11, 4 },
    hotspot = { 160, 10, 18, 38 },
    look = "It overlooks the garden. He has drawn a moustache where the goose stands.",
  },
  thing "portrait" {
    at = { 12, 4 },
    hotspot = { 180, 16, 24, 28 },
    look = "The Queen. She popped out for change in the spring.",
  },
  thing "dartboard" {
    at = { 17, 4 },
    hotspot = { 263, 35, 20, 22 },
    look = "It has a goose on it. Every dart has missed, out of fear.",
  },
  thing "demands" {
    at = { 5, 5 },
    hotspot = { 33, 45, 32, 23 },
    name = "final demands",
    look = "He keeps the best-written ones. Two are mine.",
  },
  thing "stool" { at = "k", sprite = "footstool", look = "The heir to the throne." },
  thing "chair" { at = "h", sprite = "armchair", look = "He has been practising lying still in it." },
  thing "pot" {
    at = "p",
    name = "chamber pot",
    sprite = "chamber_pot",
    look = "The privy purse.",
    take = "There are limits to what I'll collect.",
  },
  thing "chest" {
    at = "C",
    sprite = "beard_chest",
    offset = { -4, 0 },
    default = "look",
    look = "Spare beards, for answering the door.",
    use = "None of them would suit me.",
  },

  exit "door" { area = "G", to = "gallery", name = "gallery door", look = "Nine bolts, all on this side." },
}

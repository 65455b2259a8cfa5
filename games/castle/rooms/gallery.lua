-- A room wider than the screen, with a guard to sneak past.

local stage = require "stage"
local mood = stage.mood

state { seen_corporal = false, times_caught = 0, corporal_gone = false }

local function catch(corporal)
  state.times_caught = state.times_caught + 1
  play_sound "whistle"
  corporal:face(hero)
  hero:animate "cheer"
  corporal:say("Halt! Nobody passes, by order of the late King!", mood.cross)
  if state.times_caught == 1 then
    say("He's alive. I've just been talking to him.", mood.cross)
    corporal:say("Then he'll be wanting to tell me himself, and I don't hold with ghosts. Out.", mood.sly)
  elseif state.times_caught == 2 then
    corporal:say("I only catch people who are on my side of the wall, you know. It's very dull.", mood.worried)
  else
    -- Nobody should be stuck for want of quick fingers.
    corporal:say("That's three. I've met my quota. I'm going for my tea.", mood.happy)
    camera.fade_out()
    state.corporal_gone = true
    camera.fade_in()
    return achieve "quota"
  end
  go("hall", "gallery_door")
  hero:face "south"
end

room "gallery" {
  name = "The long gallery",
  background = "art/gallery.png",
  tiles = { ["="] = "rug" },
  map = [[
    ################################
    ################################
    #########################B###L##
    #a......==============...=.d...#
    #.......=.##########.=...=.....#
    #.g.....=.##########.=...=.....#
    #..=========================...#
    #..=...........................#
    ##c=......p..u..s..t..P......A##
    ###H############################]],
  tint = stage.indoor_light,
  footsteps = stage.steps.wood,
  music = "tiptoe",
  ambience = "amb_gallery",

  on_enter = function()
    if state.seen_corporal then
      return
    end
    state.seen_corporal = true
    cutscene(function()
      camera.pan({ 22, 5 }, 1.5)
      actors.corporal:say("Nobody so far. Good. Round we go again.", mood.sly)
      camera.pan(hero, 1)
      say("The royal apartments are at the far end. Of course they are.", mood.worried)
    end)
  end,

  actor "corporal" {
    at = { 22, 4 },
    name = "Corporal Stickler",
    portrait = "corporal_face",
    color = "#f0953c",
    light = 3,
    shown = function()
      return not state.corporal_gone
    end,
    patrol = { { 22, 7 }, { 9, 7 }, { 9, 4 }, { 22, 4 } },
    remarks = { "Left, right, left, the other one.", "Halt! ... Just practising." },
    speed = 2.5,
    sight = 3,
    on_see = catch,
    look = "He marches round and round that wall, and never once looks over it.",
    talk = "That would rather spoil the sneaking.",
  },

  thing "partition" {
    area = { 11, 5, 10, 2 },
    name = "wall",
    sprite = "partition",
    look = "Built to hang more paintings on. Then they sold the paintings.",
  },
  thing "bold" {
    at = { 5, 3 },
    hotspot = { 60, 7, 24, 28 },
    name = "Edgar the Bold",
    look = "He took out the first loan.",
  },
  thing "queen" {
    at = { 14, 3 },
    hotspot = { 206, 7, 24, 28 },
    name = "Maud the Thrifty",
    look = "She once saved a penny. They had her locked in a tower.",
  },
  thing "absent" {
    at = { 17, 3 },
    hotspot = { 250, 7, 24, 28 },
    name = "Harold the Unavailable",
    look = "Said to be an excellent likeness.",
  },
  thing "likeness" {
    at = { 15, 6 },
    offset = { 8, -9 },
    name = "the real power",
    sprite = "goose_in_oils",
    look = "The goose, in oils. Mrs Ladle's dearest wish.",
  },
  thing "landscape" { at = { 23, 3 }, hotspot = { 348, 15, 16, 13 }, look = "The royal estates, actual size." },
  thing "window" {
    at = { 9, 3 },
    hotspot = { 126, 3, 20, 38 },
    look = "I can see the bailiff from here. He's brought a flask.",
  },
  thing "east_window" {
    at = { 20, 3 },
    hotspot = { 302, 3, 20, 38 },
    name = "east window",
    look = "The goose is looking straight at me.",
  },
  thing "torch" {
    at = { 12, 6 },
    offset = { 0, -10 },
    light = 3,
    look = "It's terrible for the paintings. So were the painters.",
  },
  thing "sconce" {
    at = { 18, 6 },
    offset = { 0, -10 },
    sprite = "torch",
    light = 3,
    look = "Flickering. We could fix that, for money.",
  },
  thing "banner" {
    at = { 28, 3 },
    stand = { 27, 4 },
    hotspot = { 430, 3, 18, 24 },
    look = "Captured from the enemy, who would like it back or paid for.",
  },
  thing "armour" { at = "a", name = "suit of armour", sprite = "blue_armour", look = "The reserves." },
  thing "small_armour" {
    at = "A",
    name = "dented armour",
    sprite = "dented_armour",
    look = "Last worn to feed the goose.",
  },
  thing "candles" {
    at = "c",
    sprite = "candelabra",
    offset = { -8, 0 },
    light = 4,
    look = "Ours as well. I'd know that drip anywhere.",
  },
  thing "tall_candles" {
    at = "d",
    name = "tall candles",
    sprite = "candelabra",
    offset = { 0, 4 },
    light = 4,
    look = "Our dearest. Naturally.",
  },
  thing "globe" { at = "g", sprite = "old_globe", look = "Somebody has been measuring the distance to the far side." },
  thing "pillar" {
    at = "p",
    name = "plinth",
    sprite = "plinth",
    look = "The plinth for a statue of Prudence. She never arrived.",
  },
  thing "column" { at = "P", name = "sculpture", sprite = "sculpture", look = "UNTITLED. Like the rest of us." },
  thing "table" { at = "t", sprite = "postcards", look = "Postcards, a penny each. The honesty box has been stolen." },
  thing "vase" { at = "u", look = "Priceless. They've asked everywhere." },
  thing "chair" {
    at = "s",
    name = "couch",
    sprite = "fainting_couch",
    default = "look",
    look = "For visitors overcome by the art.",
    use = "This is no time to sit down.",
  },

  exit "hall_door" {
    at = "H",
    hotspot = { 40, 144, 32, 16 },
    to = "hall",
    name = "hall door",
    look = "The way I'm usually shown.",
  },
  exit "bedroom_door" {
    at = "B",
    hotspot = { 394, 8, 28, 41 },
    to = "bedchamber",
    name = "bedchamber door",
    look = "A card on the handle says: DO NOT DISTURB, DEAD.",
  },
  exit "library_door" {
    at = "L",
    hotspot = { 458, 8, 28, 41 },
    to = "library",
    name = "library door",
    look = "The hinges look unused.",
  },
}

-- The `on_enter` of the rooms at the far end. The Corporal has to be passed only once.
return function()
  if not state.corporal_gone and state.times_caught == 0 then
    achieve "unseen"
  end
  state.corporal_gone = true
end

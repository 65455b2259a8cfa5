-- A room wider than the screen, with a guard to sneak past.

state { seen_corporal = false, times_caught = 0, corporal_gone = false }

local function catch(corporal)
  state.times_caught = state.times_caught + 1
  corporal:say "Halt! Nobody passes, by order of the late King!"
  if state.times_caught == 1 then
    say "He's alive. I've just been talking to him."
    corporal:say "Then he'll be wanting to tell me himself, and I don't hold with ghosts. Out."
  elseif state.times_caught == 2 then
    corporal:say "I only catch people who are on my side of the wall, you know. It's very dull."
  else
    -- Nobody should be stuck for want of quick fingers.
    corporal:say "That's three. I've met my quota. I'm going for my tea."
    state.corporal_gone = true
    return
  end
  go("hall", "gallery_door")
  hero:face "south"
end

room "gallery" {
  name = "The long gallery",
  tiles = { ["."] = "wood", ["="] = "carpet" },
  map = [[
    ################################
    ##########################B##L##
    #a.........................d...#
    #.......==============.........#
    #.......=.##########.=...====..#
    #..g....=.##########.=...====..#
    #.......==============...====..#
    #..............................#
    #c........p..u..s..t..P.......A#
    ###H############################]],

  on_enter = function()
    if state.seen_corporal then
      return
    end
    state.seen_corporal = true
    cutscene(function()
      camera.pan({ 22, 5 }, 1.5)
      actors.corporal:say "Nobody so far. Good. Round we go again."
      camera.pan(hero, 1)
      say "The royal apartments are at the far end. If he takes one side of that wall, I'll take the other."
    end)
  end,

  actor "corporal" {
    at = { 22, 4 },
    name = "Corporal Stickler",
    sprite = "guard",
    color = "#f0953c",
    shown = function()
      return not state.corporal_gone
    end,
    patrol = { { 22, 7 }, { 9, 7 }, { 9, 4 }, { 22, 4 } },
    remarks = { "Left, right, left, the other one.", "Halt! ... Just practising." },
    speed = 2.5,
    sight = 3,
    on_see = catch,
    look = "He marches round and round that wall. I could keep to the other side of it.",
    talk = "That would rather spoil the sneaking.",
  },

  thing "bold" {
    at = { 5, 2 },
    name = "Edgar the Bold",
    sprite = "portrait_bold",
    look = "He took out the first loan.",
  },
  thing "queen" {
    at = { 13, 2 },
    name = "Maud the Thrifty",
    sprite = "portrait_queen",
    look = "She once saved a penny. They had her locked in a tower.",
  },
  thing "absent" {
    at = { 17, 2 },
    name = "Harold the Unavailable",
    sprite = "portrait_absent",
    look = "Said to be an excellent likeness.",
  },
  thing "likeness" {
    at = { 15, 6 },
    name = "the real power",
    sprite = "portrait_goose",
    look = "The goose, in oils. Mrs Ladle's dearest wish.",
  },
  thing "landscape" { at = { 23, 2 }, sprite = "painting", look = "The royal estates, actual size." },
  thing "window" { at = { 9, 2 }, look = "I can see the bailiff from here. He's brought a flask." },
  thing "east_window" {
    at = { 20, 2 },
    name = "east window",
    sprite = "window",
    look = "The goose is looking straight at me.",
  },
  thing "torch" { at = { 12, 6 }, look = "It's terrible for the paintings. So were the painters." },
  thing "sconce" { at = { 18, 6 }, sprite = "torch", look = "Flickering. We could fix that, for money." },
  thing "banner" { at = { 28, 2 }, look = "Captured from the enemy, who would like it back or paid for." },
  thing "armour" { at = "a", name = "suit of armour", look = "The reserves." },
  thing "small_armour" {
    at = "A",
    name = "dented armour",
    sprite = "armour",
    look = "Last worn to feed the goose.",
  },
  thing "candles" { at = "c", sprite = "candelabra", look = "Ours as well. I'd know that drip anywhere." },
  thing "tall_candles" { at = "d", name = "tall candles", sprite = "candelabra", look = "Our dearest. Naturally." },
  thing "globe" { at = "g", look = "Somebody has been measuring the distance to the far side." },
  thing "pillar" { at = "p", look = "The plinth for a statue of Prudence. She never arrived." },
  thing "column" { at = "P", sprite = "pillar", look = "UNTITLED. Like the rest of us." },
  thing "table" { at = "t", look = "Postcards, a penny each. The honesty box has been stolen." },
  thing "vase" { at = "u", sprite = "pot", look = "Priceless. They've asked everywhere." },
  thing "chair" { at = "s", look = "For visitors overcome by the art.", use = "This is no time to sit down." },

  exit "hall_door" {
    at = "H",
    to = "hall",
    name = "hall door",
    sprite = "door",
    look = "The way I'm usually shown.",
  },
  exit "bedroom_door" {
    at = "B",
    to = "bedchamber",
    name = "bedchamber door",
    sprite = "door",
    look = "A card on the handle says: DO NOT DISTURB, DEAD.",
  },
  exit "library_door" {
    at = "L",
    to = "library",
    name = "library door",
    sprite = "door",
    look = "The hinges look unused.",
  },
}

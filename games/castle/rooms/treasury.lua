-- A puzzle for two playable characters, and a Wordle lock.

local settle_up = require "scenes.endings"
local stage = require "stage"
local mood = stage.mood

state { audit = false, read_plaque = false, grille_open = false, vault_open = false }

local function haunting()
  return hero.id == "ghost"
end

local function begin_audit()
  local ghost = actors.ghost
  cutscene(function()
    walk { 9, 6 }
    say("Bars. Of course there are bars.", mood.cross)
    play_sound "ghost"
    ghost:move({ 2, 7 }, "treasury")
    state.audit = true
    ghost:walk { 7, 6 }
    hero:face(ghost)
    hero:animate "cheer"
    ghost:say("I heard the bookcase. Is it an audit? Oh, do say it's an audit.", mood.happy)
    say "Can you get us through that?"
    ghost:say("I can get {i}me{/i} through it. Direct me as you please; I am used to being overlooked.", mood.sly)
    ghost:say "Only somebody must stand on the treadle first. Somebody with a body."
  end)
end

local function hand_over()
  if haunting() then
    return remark "I have lost a good deal of weight."
  end
  play_sound "plate"
  if not state.grille_open then
    hero:face "south"
    say "I'll hold this down. Over to you, Mr Tuppence."
    set_hero "ghost"
    say("With pleasure. I shall come and talk to you when I need a pair of legs.", mood.happy)
  end
end

---@param other tallow.Object
local function hand_back(other)
  if other.id ~= "hero" then
    return say "It's pretending to be out."
  end
  say "Your turn, I think."
  camera.fade_out(0.2)
  hero:move { 7, 6 }
  camera.fade_in(0.2)
  set_hero "hero"
end

local function read_plaque()
  if not haunting() and not state.grille_open then
    return say "It's all small print, from this side of the bars."
  end
  say "THE GRILLE SHALL YIELD TO THE HEAVIEST BURDEN IN THE KINGDOM."
  if haunting() then
    say("We used to use the King's conscience, but it wore away.", mood.worried)
  end
  state.read_plaque = true
end

local function weigh_the_bill(scales)
  if state.grille_open then
    return say "Once was enough. I don't want to break them."
  end
  hero:animate "reach"
  cutscene(function()
    play_sound "portcullis"
    scales:animate "tip"
    state.scene = "tipped"
    camera.shake(0.3, 3)
    play_sound "bookcase"
    things.grille:animate "sink"
    state.grille_open = true
    say("Eleven years, with not a penny off. It outweighs an anvil!", mood.happy)
    walk { 15, 8 }
    hero:face "west"
    set_hero "hero"
    walk { 13, 8 }
    hero:face "north"
    hero:animate "reach"
    state.scene = ""
    gain "bill"
    say("Try carrying it up that hill.", mood.sly)
  end)
end

local function try_the_lock()
  if haunting() then
    return say("I can put my head in and look at the money, but I cannot turn a dial.", mood.worried)
  end
  say(state.read_diary and "She waits at the back door, with a bill..." or "The King's diary would help with this.")
  play_sound "dial"
  if wordle.play { answer = tr { "goose", context = "password, five letters" }, known = state.read_diary } then
    if not state.read_diary then
      achieve "guess"
    end
    return settle_up()
  end
  say(state.read_diary and "Five letters, and a bill of her own..." or "I'd better find that diary.", mood.worried)
end

room "treasury" {
  name = "The treasury",
  background = "art/treasury.png",
  map = [[
    ####################
    ####################
    ####################
    ###S################
    ##.....a..|...A....#
    #.........|........#
    #..........|sss....#
    #.....T....|.......#
    ##p.c...n..|......##
    ####################]],
  tint = "#d0c8e4",
  footsteps = stage.steps.stone,
  ambience = "amb_treasury",
  music = function()
    return state.vault_open and "ending" or "ledger"
  end,

  -- Wren has no replies of her own, and the game's are in her voice.
  look = "The living. They do rush about.",
  talk = hand_back,
  take = function()
    say(haunting() and "I couldn't take it with me the first time." or "I'm here to collect, not to loot.")
  end,
  use = function()
    say(haunting() and "My hand goes through. I make a note of it." or "I can't see that getting me paid.")
  end,

  on_enter = function()
    if not state.audit and not state.grille_open then
      begin_audit()
    end
  end,

  thing "grille" {
    area = "|",
    offset = { 0, 8 },
    sprite = function()
      return state.grille_open and "sunken_grille" or "grille"
    end,
    solid = function()
      return not state.grille_open and not haunting()
    end,
    look = function()
      say(
        state.grille_open and "Lowered, like everyone's expectations." or "The only bar in the kingdom with no slate."
      )
    end,
  },

  thing "plaque" {
    at = { 13, 4 },
    stand = { 13, 5 },
    hotspot = { 180, 24, 24, 16 },
    look = read_plaque,
    use = read_plaque,
  },

  thing "scales" {
    area = "s",
    stand = { 13, 8 },
    sprite = function()
      return state.scene == "tipped" and "loaded_scales" or state.grille_open and "tipped_scales" or "scales"
    end,
    look = "An anvil in one pan and nothing in the other. Rather like the budget.",
    with = { bill = weigh_the_bill, "That's not nearly heavy enough." },
  },

  thing "treadle" {
    at = "T",
    stand = "T",
    solid = false,
    flat = true,
    look = "JUNIOR OFFICER STANDS HERE. A rod runs from it, under the bars.",
    use = hand_over,
    on_step = hand_over,
  },

  thing "vault" {
    at = { 17, 4 },
    stand = { 17, 5 },
    offset = { 0, -1 },
    name = "vault door",
    sprite = function()
      return state.vault_open and "open_vault" or "vault"
    end,
    light = 3,
    look = "Five dials of letters, and eleven years of kick marks.",
    with = { bill = "It's the first one here that hasn't made an excuse." },
    use = try_the_lock,
  },

  thing "notes" {
    at = "n",
    name = "list of guesses",
    sprite = "guess_list",
    look = "The King's attempts: MONEY, CROWN, OSRIC, PLEEZ.",
  },
  thing "chest" { at = "c", name = "petty cash", sprite = "petty_cash", look = "One button. That is extremely petty." },
  thing "armour" {
    at = "a",
    name = "left sentry",
    sprite = "suit_of_armour",
    look = "This one always tells the truth. It's empty.",
  },
  thing "liar" {
    at = "A",
    offset = { -6, -4 },
    name = "right sentry",
    sprite = "blue_armour",
    look = "This one always lies. It says it's been paid.",
  },
  thing "pillar" {
    at = "p",
    offset = { -8, 0 },
    sprite = "cracked_pillar",
    look = "He has banged his head on this one.",
  },
  thing "column" { at = { 19, 9 }, sprite = "chipped_pillar", look = "And then, for a change, on this one." },
  thing "torch" { at = { 7, 4 }, offset = { -6, -22 }, light = 4, look = "Who keeps lighting these?" },
  thing "sconce" {
    at = { 19, 4 },
    offset = { 5, -22 },
    sprite = "torch",
    light = 4,
    look = "Eleven years in a sealed room. I must find out who makes them.",
  },

  exit "stairs" {
    at = "S",
    hotspot = { 41, 22, 30, 42 },
    to = "library",
    when = function()
      return not haunting()
    end,
    refuse = "Leave in the middle of an audit? I would sooner live.",
    look = "Back to the library. Quietly.",
  },
}

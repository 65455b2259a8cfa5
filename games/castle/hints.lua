-- The hints for the step that the player has reached, the gentlest first.

---@return string[]
local function getting_in()
  if has "soggy_bread" then
    return { "Who around here would enjoy wet bread?", "Give the soggy loaf to the goose." }
  elseif has "bread" then
    return { "The goose would take a bribe, if she could chew it.", "Soak the loaf in the moat, the pond or the well." }
  end
  return {
    "The way in is round the back, past the goose.",
    "Geese can be bribed, and soldiers have rations.",
    "Tell the Sergeant that he looks hungry.",
  }
end

---@return string[]
local function making_light()
  if has "candle_lamp" then
    return { "The lamp lacks only a flame.", "Use the lamp on the kitchen fire." }
  elseif has "candle" then
    return {
      "A candle needs shelter from draughts.",
      "Take the lamp from the kitchen counter, and put the candle in it.",
    }
  elseif has "string" and has "dripping" then
    return { "You are a chandler. Make a candle.", "Use the string on the dripping." }
  elseif has "dripping" then
    return { "A candle needs a wick.", "Take some string from the runner beans." }
  end
  return {
    "Find the King, and then ask the cook for something that would make him sneeze.",
    "Her price is in the cellar, which is dark. What is a candle made of?",
    "Take the dripping from the kitchen counter.",
  }
end

---@return string[]
local function waking_the_king()
  if has "peppered_feather" then
    return { "It is time to pay your respects.", "Use the peppered feather on the King." }
  elseif state.wine_brought and has "feather" then
    return { "Two things make a king sneeze.", "Use the pepper on the feather." }
  elseif state.wine_brought then
    return { "Pepper is not enough. What else bothers a nose?", "The goose dropped a feather in the garden." }
  elseif has "wine" then
    return { "The gravy is waiting.", "Give the wine to Mrs Ladle." }
  elseif has "lit_lamp" then
    return { "Now you can see what the cellar holds.", "Take the bottle from the far corner of the cellar." }
  end
  return making_light()
end

---@return string[]
local function finding_the_vault()
  if not state.gallery_open then
    return { "The King gave you something.", "Use the key on the gallery door, in the great hall." }
  elseif not state.corporal_gone then
    return {
      "The Corporal cannot see through the wall in the middle of the gallery.",
      "Go along one side of it while he is on the other. Or be caught three times.",
    }
  elseif not state.cat_moved then
    return { "Everyone in this castle has a price, even in the bedchamber.", "Give the kitchen's herring to the cat." }
  elseif not state.read_diary then
    return { "The cat has left something uncovered.", "Read the diary." }
  end
  return { "Which book would this family never open?", "Pull Paying Your Way, on the library's Finance shelf." }
end

---@return string[]
local function opening_the_grille()
  local ghost = actors.ghost
  if hero == ghost and has "bill" then
    return { "You are carrying something very heavy.", "As Mr Tuppence, use the bill on the scales." }
  elseif hero == ghost and state.read_plaque then
    return { "Wren has the heaviest burden in the kingdom.", "Talk to Wren, to play as her again." }
  elseif hero == ghost then
    return { "Bars are nothing to a ghost.", "Read the plaque beyond the grille." }
  elseif state.read_plaque and not ghost:has "bill" then
    return { "What has weighed on the King for eleven years?", "As Wren, give the bill to Mr Tuppence." }
  end
  return { "Mr Tuppence cannot start without you.", "Stand on the treadle in the treasury." }
end

return function()
  if not state.goose_fed then
    return getting_in()
  elseif not state.king_awake then
    return waking_the_king()
  elseif state.audit and not state.grille_open then
    return opening_the_grille()
  elseif not (state.passage_open and state.read_diary) then
    return finding_the_vault()
  elseif not state.grille_open then
    return { "Go down the secret passage in the library." }
  end
  return { "Two of you came to the back door with a bill.", "The word for the vault is GOOSE." }
end

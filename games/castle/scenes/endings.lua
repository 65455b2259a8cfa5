-- The vault opens, and a choice leads to one of two endings.

local mood = require("stage").mood

local function count_the_money()
  local king, ghost = actors.king, actors.ghost
  hero:move { 17, 5 }
  ghost:move({ 15, 8 }, "treasury")
  play_sound "vault"
  things["treasury.vault"]:animate "swing"
  state.vault_open, state.audit = true, true
  hero:animate "cheer"
  king:move("S", "treasury")
  together(function()
    king:walk { 16, 6 }
  end, function()
    walk { 18, 6 }
  end)
  king:face "east"
  hero:face "west"
  king:say("THAT was it! No wonder we blocked it out.", mood.shocked)
  ghost:walk { 17, 5 }
  ghost:face "north"
  play_sound "coins"
  ghost:animate "work"
  ghost:face "south"
  ghost:say "Allow me. Four hundred and ten, eleven, twelve crowns... {pause=0.4}and eightpence."
  play_sound "coin"
  say("It's a penny short.", mood.cross)
  king:say("We feel a chill. We see a tunnel, and a bright light...", mood.dead)
  say("That's one of ours, too.", mood.sly)
end

---@param scene string
---@param room string
---@param place integer[] where Wren stands
---@param company table[] each an actor, a place and a way to face
local function change_scene(scene, room, place, company)
  camera.fade_out(1)
  state.scene = scene
  for _, part in ipairs(company) do
    part[1]:move(part[2], room)
    part[1]:face(part[3])
  end
  go(room, place)
  camera.fade_in(1)
end

local function knighthood()
  local king, ghost = actors.king, actors.ghost
  ghost:animate "cheer"
  ghost:say("Written off! It BALANCES! Oh, I'm going to have such a lie-in.", mood.happy)
  play_sound "ghost"
  ghost:walk { 19, 5 }
  change_scene("ceremony", "hall", { 10, 9 }, {
    { king, { 10, 6 }, "south" },
    { actors.cook, { 7, 7 }, "east" },
    { actors.monk, { 8, 8 }, "east" },
    { actors.sergeant, { 14, 7 }, "west" },
  })
  walk { 10, 7 }
  play_sound "fanfare"
  together(function()
    hero:animate "kneel"
  end, function()
    king:animate "give"
  end)
  hero:face "south"
  together(function()
    actors.cook:animate "cheer"
  end, function()
    actors.sergeant:animate "cheer"
  end, function()
    hero:animate "cheer"
  end)
  actors.monk:say("Shh.", mood.happy)
  card "Wren was made a Dame, for services to the Crown. The ceremony was lit by four hundred candles."
  say("Your Majesty, where did you get all these?", mood.worried)
  king:say("On credit.", mood.happy)
end

local function poultry()
  local king, ghost, goose = actors.king, actors.ghost, actors.goose
  king:say("You would DO that? For us?", mood.happy)
  ghost:animate "cheer"
  ghost:say("One goose, one penny. It BALANCES!", mood.happy)
  goose:move("S", "treasury")
  play_sound "flap"
  goose:walk { 12, 6 }
  play_sound "honk"
  goose:say "HONK."
  king:face "west"
  king:animate "cheer"
  together(function()
    king:walk { 19, 8 }
  end, function()
    goose:walk { 17, 8 }
  end)
  goose:face(king)
  king:say("Take her! Keep the change!", mood.shocked)
  change_scene("departure", "gate", { 10, 4 }, { { goose, { 11, 5 }, "south" } })
  actors.sergeant:animate "cheer"
  together(function()
    walk { 12, 8 }
  end, function()
    goose:walk { 13, 9 }
  end)
  goose:face "east"
  hero:face "east"
  play_sound "honk"
  goose:animate "flap"
  play_sound "coins"
  things["gate.bush"]:animate "pay"
  say("He doesn't even owe us anything.", mood.shocked)
  card "The goose became the chandler's Head of Collections."
  card "Nobody in the kingdom was ever late again."
end

return function()
  cutscene(count_the_money)
  local ending = choose { "Forget the penny.", "I'll take the goose instead." } == 1 and "paid" or "goose"
  cutscene(ending == "paid" and knighthood or poultry)
  achieve(ending)
  if ending == "paid" then
    win "paid"
  end
  win "goose"
end

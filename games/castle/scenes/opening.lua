-- Wren comes up the road, and the castle sees her coming.

local mood = require("stage").mood

return function()
  local sergeant = actors.sergeant
  cutscene(function()
    state.scene = "arrival"
    card "For eleven years, Castle Arrears has bought its candles on credit."
    card "Today the chandler has sent his apprentice, with orders not to come home without the money."
    walk { 10, 8 }
    sergeant:face(hero)
    sergeant:animate "cheer"
    sergeant:say("CHANDLER! Places, everybody!", mood.shocked)
    state.scene = ""
    play_sound "portcullis"
    things.portcullis:animate "drop"
    camera.shake(0.3)
    play_sound "bell"
    sergeant:face "south"
    things.bush:animate "peep"
    hero:face "south"
    gain "bill"
    say("Knock, smile, hand over the bill. How hard can it be?", mood.happy)
  end)
end

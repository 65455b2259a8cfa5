-- The true verdict: dead end.
state { fuel = 200 }
game { after = function() if state.fuel > 0 then state.fuel = state.fuel - 1 end end }
room "a" { map = "@c", thing "book" { at = "c", use = function() if state.fuel > 0 then win "w" end end } }

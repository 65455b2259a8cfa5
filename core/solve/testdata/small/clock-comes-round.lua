-- The true verdict: proved.
state { hour = 0 }
timer "bell" { every = 0.2, interrupt = false, run = function() state.hour = (state.hour + 1) % 4 end }
room "a" { map = "@........c", thing "shop" { at = "c", use = function() if state.hour == 2 then win "w" end end } }

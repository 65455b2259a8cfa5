-- The true verdict: dead end.
timer "gas" { run = function() lose "gas" end }
room "a" { map = "c@..........bv", thing "chest" { at = "c", use = function() if not timers.gas:is_running() then win "w" end end },
  thing "button" { at = "b", solid = false, look = function() if not timers.gas:is_running() then timers.gas:start(0.5) end end }, thing "valve" { at = "v", use = function() timers.gas:stop() end } }

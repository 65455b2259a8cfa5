-- The true verdict: proved.
timer "gas" { run = function() lose "gas" end }
room "a" { map = "c@b.....v", thing "chest" { at = "c", use = function() if not timers.gas:is_running() then win "w" end end },
  thing "button" { at = "b", solid = false, use = function() if not timers.gas:is_running() then timers.gas:start(3) end end },
  thing "valve" { at = "v", use = function() timers.gas:stop() end } }

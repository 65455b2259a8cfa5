-- The true verdict: proved.
state { gold = 0 }
local function sells(price, effect) return function() if state.gold >= price then state.gold = state.gold - price; effect() end end end
room "a" { map = "j@b\n.s.", thing "job" { at = "j", use = function() state.gold = state.gold + 5; say("{n} in all.", { n = state.gold }) end },
  thing "bar" { at = "b", use = sells(3, function() say "Cheers." end) }, thing "ship" { at = "s", use = sells(40, function() win "w" end) } }

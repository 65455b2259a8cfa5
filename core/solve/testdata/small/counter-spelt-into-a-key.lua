-- The true verdict: dead end.
state { n = 0, ruined = false }
local FATAL = { ["knock 3"] = true }
room "a" { map = "b@c", thing "door" { at = "b", use = function()
  if state.n < 5 then state.n = state.n + 1 end
  state.ruined = state.ruined or FATAL["knock " .. state.n] or false
end }, thing "chest" { at = "c", use = function() if not state.ruined then win "w" end end } }

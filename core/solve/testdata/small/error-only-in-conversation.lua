-- The true verdict: script error.
state { blush = false }
room "a" { map = "m@c", thing "chest" { at = "c", use = function() win "w" end },
  actor "maid" { at = "m", shown = function() if state.blush then error "oops" end return true end,
    topics = { topic "flatter" { reply = function() state.blush = true end } } } }

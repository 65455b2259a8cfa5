-- The true verdict: unwinnable.
timer "wind" { every = 0.5, run = function() hero:move "@" end }
room "a" { map = "@..........c", thing "chest" { at = "c", use = function() win "w" end } }

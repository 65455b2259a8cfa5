-- The true verdict: dead end.
room "a" { map = "x@y\n.c.", item "x" { at = "x" }, item "y" { at = "y" },
  thing "chest" { at = "c", use = function() if inventory()[1] == items.x then win "w" end end } }

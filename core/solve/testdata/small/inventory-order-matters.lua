-- The true verdict: dead end.
room "a" { map = "x@y\n.c.", item "cup" { at = "x" }, item "jug" { at = "y" },
  thing "chest" { at = "c", use = function() if inventory()[1] == items.cup then win "w" end end } }

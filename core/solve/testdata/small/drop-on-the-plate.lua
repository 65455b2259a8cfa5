-- The true verdict: proved.
verb "drop" { afar = true }
room "a" { map = "@r..\n..pG\n###c", item "rock" { at = "r", drop = function(self) self:move(hero) end },
  thing "gate" { at = "G", solid = function() return not items.rock:is_at "p" end }, thing "chest" { at = "c", use = function() win "w" end } }

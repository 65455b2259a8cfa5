-- The true verdict: script error. There is no win either, but the guard can see the hero past the second column.
game { id = "timing", start = "yard", hero = { speed = 60 } }
room "yard" { map = "@...\n....",
  thing "gate" { at = { 4, 2 }, solid = function() return not hero:is_at { 2, 2 } end,
    use = function() actors.guard:walk { 3, 2 } end,
    on_step = function() if hero.x < 2 then win "good" end end },
  actor "guard" { at = { 4, 2 }, speed = 60, rest = 0.04, patrol = { { 1, 2 }, { 1, 2 } }, sight = 1,
    on_see = function() if hero.x > 2 then error "slip" end end },
}

-- The true verdict: proved. The bell brings a guard, who sees those on one side of it only.
game { id = "bell", start = "r" }
state { rung = false }
room "r" {
  map = "@....#.",
  actor "guard" { at = { 7, 1 }, sight = 3, on_see = function() lose "seen" end },
  thing "bell" { at = { 4, 1 }, solid = false, use = function() state.rung = true; actors.guard:move({ 1, 1 }, "r") end },
  thing "sign" { at = { 5, 1 }, solid = false, look = function() if state.rung then win "read" end end },
}

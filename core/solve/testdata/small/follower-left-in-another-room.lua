-- The true verdict: dead end. The dog must be left on the mat, which is asked from the next room.
game { id = "mat", start = "hall", hero = { speed = 60 } }
state { told = false }
room "hall" {
  map = "@###\n....",
  actor "dog" { at = { 2, 2 }, speed = 30, follow = function() return not state.told end, talk = function() state.told = true end },
  exit "on" { at = { 4, 2 }, to = "yard" },
}
room "yard" {
  map = "@.",
  thing "window" { at = { 2, 1 }, look = function() if actors.dog.room == "hall" and actors.dog:is_at { 1, 2 } then win "good" end end },
}

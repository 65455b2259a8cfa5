-- The true verdict: proved. The guard comes when the key is taken, and sees one side of it only.
game { id = "called", start = "r" }
room "r" {
  map = "...@.#####\n.....####.",
  item "key" { at = { 4, 2 } },
  actor "guard" {
    at = { 10, 2 },
    sight = 4,
    on_see = function() lose "seen" end,
    schedule = function() if has "key" then return "r", { 1, 1 } end end,
  },
  thing "sign" { at = { 5, 1 }, solid = false, look = function() if has "key" then win "read" end end },
}

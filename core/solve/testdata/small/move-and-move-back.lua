-- The true verdict: proved. The rock falls for a moment, and only from beyond it is the door reached.
game { id = "rock", start = "r" }
room "r" {
  map = "@......\n#.#####",
  thing "rock" { at = { 2, 2 } },
  thing "rope" {
    at = { 4, 1 },
    solid = false,
    use = function()
      things.rock:move { 4, 1 }
      if walk { 7, 1 } then win "out" end
      things.rock:move { 2, 2 }
    end,
  },
}

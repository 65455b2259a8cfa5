-- The true verdict: proved. From the nook, the one way onto the exit is to walk to the sign, which is used from there.
game { id = "nook", start = "yard" }
room "yard" { map = "@.#.\n....",
  thing "sign" { at = { 2, 2 }, stand = { 4, 2 }, solid = false },
  exit "on" { at = { 4, 2 }, to = "lane", stand = { 2, 2 } },
  thing "goal" { at = { 2, 1 }, stand = { 3, 2 }, solid = false, use = function() win "good" end },
}
room "lane" { map = "@###\n....", exit "back" { at = { 1, 2 }, to = "yard" } }

-- The true verdict: dead end. Bob breaks the lever, which shows only at the end of a handler long enough to be cut.
state { a = false, b = false, c = false, d = false, e = false, f = false, g = false, broken = false }
game { id = "lever", start = "hall", hero = "ann" }
room "hall" { map = "@....\n.....\n.....",
  actor "ann" { at = "@" },
  actor "bob" { at = { 1, 3 }, playable = true },
  thing "lever" { at = { 5, 1 }, use = function()
    if state.a or state.b or state.c or state.d or state.e or state.f or state.g then say "Click." end
    if hero.id == "bob" then state.broken = true end
  end },
  thing "door" { at = { 5, 3 }, use = function() if not state.broken then win "out" end end },
}

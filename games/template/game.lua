-- This file loads first, then every other .lua file in the folder.
-- Leave the game running while you edit: each save appears in the window, and you keep your place.

game {
  id = "my_game", -- names the folder of saves, so keep it once players have some
  title = "My Game",
  version = 1,
  start = "study",
  interface = "both", -- a click does the likely thing, and the bar has the other verbs
  hero = { name = "Robin" },
}

-- Everything that can change is declared here, with the value that it starts with.
state { door_open = false }

-- An item outside any room starts nowhere, until a handler calls gain "key".
item "key" { name = "brass key", look = "It smells faintly of apples." }

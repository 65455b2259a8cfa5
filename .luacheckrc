std = "lua51"
max_line_length = 120
self = false
exclude_files = { "bin", "dist" }

-- What the engine gives to every script, as in scripts/definitions. Handlers write to the fields of state.
globals = { "state" }
read_globals = {
  "actor", "actors", "ask", "camera", "card", "choose", "consume", "cutscene", "draw", "end_talk", "exit", "fog",
  "gain", "game", "go", "grid", "has", "hero", "input", "item", "items", "lose", "migration", "paths", "play_music",
  "inventory", "set_hero", "stop_sound",
  "play_sound", "remark", "room", "say", "screen", "screens", "sound", "sprite", "thing", "things", "tile", "timer",
  "timers", "today", "together", "topic", "tr", "utf8", "vary", "verb", "wait", "walk", "win", "wordle",
  "achieve", "achievement", "interface", "overlay",
  table = { fields = { "pack", "unpack" } },
}

-- Definitions set those globals, with functions that have no bodies; an annotation cannot be wrapped.
local definitions = { ignore = { "12[12]", "21[12]", "221", "241", "321" }, max_comment_line_length = false }
files["scripts/definitions"] = definitions
files["scripts/types"] = definitions

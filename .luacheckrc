std = "lua51"
max_line_length = 120
self = false
exclude_files = { "bin", "dist" }

-- What the engine gives to every script. Handlers write to the fields of these.
globals = { "state", "hero", "things", "items", "actors" }
read_globals = {
  "actor", "card", "choose", "consume", "cutscene", "end_talk", "exit", "fog", "gain", "game", "go", "grid", "has",
  "item", "lose", "paths", "room", "say", "thing", "timer", "timers", "topic", "utf8", "vary", "wait", "walk", "win",
  "wordle", table = { fields = { "unpack" } },
}

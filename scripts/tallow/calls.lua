-- The arguments that each public call takes. This is the one list of them: `check` and `translate`
-- go by it, and the calls and their definitions are tested against it.

local shapes = require "tallow.shapes"

---Its entries are its arguments, each a name and a shape. A method's name starts with ":", and its
---object is not listed. A name that ends with "?" is optional, and "..." stands for any more.
---@class tallow.Call
---A place is `within` the room of "hero", of "self", or that another argument names.
---@field [integer] { [1]: string, [2]: tallow.Shape, within: string? }
---@field time? "loading"|"acting"|"drawing"|"showing" when it can be used, if not always
---@field moves? "hero"|"self" whom it may take to another room: the one that its argument of role "room" names
---@field yields? boolean it is newer than the first release, so a game's own global hides it while loading

local of, extend = shapes.of, shapes.extend
local word, number, list, place, callback = shapes.word, shapes.number, shapes.list, shapes.place, shapes.callback

local verbatim = shapes.verbatim
local any_text = extend(of("a string", "string", "number", "table"), { role = "text" })
local line, own_line = extend(any_text, { speaker = "hero" }), extend(any_text, { speaker = "self" })
local item = extend(of("the id of an item", "string", "userdata"), { role = "item" })
local playable = extend(of("the id of an actor", "string", "userdata"), { role = "playable" })
local room = extend(of("the id of a room", "string", "userdata"), { role = "room" })
local sound = extend(word, { role = "sound" })
local style = extend(list, { fields = "style" })
local grid = of("a grid", "userdata")

local values, seconds = { "values?", list }, { "seconds?", number }
local id, x, y, w, h = { "id", word }, { "x", number }, { "y", number }, { "w", number }, { "h", number }
local answer, guess, rules = { "answer", word }, { "guess", word }, { "rules?", shapes.anything }

---@param note string
---@param each? string
---@return tallow.Shape
local function text(note, each)
  return extend(each and list or any_text, { role = "text", note = note, each = each })
end

---@param time string
---@return fun(call: tallow.Call): tallow.Call
local function during(time)
  return function(call)
    call.time = time
    return call
  end
end

local loading, acting, drawing, showing = during "loading", during "acting", during "drawing", during "showing"

---@type table<string, tallow.Call>
local calls = {
  migration = loading { { "fields", list } },
  require = { { "name", extend(word, { role = "module" }) } },

  say = acting { { "text", line }, values },
  remark = acting { { "text", line }, values },
  card = acting { { "text", extend(line, { note = "A narrator's card", speaker = "narrator" }) }, values },
  vary = { { "lines", extend(list, { role = "text", each = "entry", speaker = "hero" }) } },
  choose = acting { { "options", text("An option in a menu", "entry") }, values },
  ask = acting { { "question", text "A question to the player" }, values },
  tr = { { "text", text "Shown on screen" }, values },
  end_talk = acting {},
  [":say"] = acting { { "text", own_line }, values },
  [":remark"] = acting { { "text", own_line }, values },
  [":open_topics"] = acting {},

  has = { { "id", item } },
  gain = acting { { "id", item }, { "...", item } },
  consume = acting { { "id", item }, { "...", item } },
  inventory = { yields = true },
  [":has"] = { { "id", item } },
  [":gain"] = acting { { "id", item }, { "...", item } },
  [":inventory"] = {},
  set_hero = acting { { "actor", playable }, moves = "hero", yields = true },

  walk = acting { { "place", place, within = "hero" } },
  go = acting { { "room", room }, { "place?", place, within = "room" }, moves = "hero" },
  [":walk"] = acting { { "place", place, within = "self" } },
  [":move"] = acting { { "place", place, within = "room" }, { "room?", room }, moves = "self" },
  [":is_at"] = { { "place", place, within = "self" } },
  [":face"] = acting { { "toward", extend(place, { sides = true }), within = "self" } },
  [":animate"] = acting { { "name", word } },

  wait = acting { { "seconds", number } },
  cutscene = acting { { "scene", callback } },
  together = acting { { "...", callback } },
  win = acting { { "id?", word } },
  lose = acting { { "id?", word } },
  today = acting {},
  play_sound = acting { { "id", sound }, { "settings?", extend(list, { fields = "playing" }) } },
  stop_sound = acting { { "id", sound }, yields = true },
  play_music = acting { { "id", extend(sound, { ["false"] = true }) } },
  ["camera.pan"] = acting { { "place", place, within = "hero" }, seconds },
  ["camera.shake"] = acting { seconds, { "pixels?", number } },
  ["camera.fade_out"] = acting { seconds },
  ["camera.fade_in"] = acting { seconds },
  [":start"] = acting { seconds },
  [":stop"] = acting {},
  [":is_running"] = {},
  [":play"] = acting { { "settings?", shapes.anything } },

  ["draw.size"] = showing {},
  ["draw.ticks"] = showing {},
  ["draw.box"] = drawing { x, y, w, h, { "color", word } },
  ["draw.panel"] = drawing { x, y, w, h },
  ["draw.area"] = drawing { id, x, y, w, h },
  ["draw.button"] = drawing { id, { "label", verbatim }, x, y, w, h },
  ["draw.text"] = drawing { { "text", verbatim }, x, y, { "style?", style }, { "w?", number }, { "h?", number } },
  ["draw.measure"] = showing { { "text", word }, { "style?", style }, { "w?", number }, { "h?", number } },
  ["draw.sprite"] = drawing {
    { "name", extend(word, { role = "sprite" }) },
    x,
    y,
    { "w?", number },
    { "h?", number },
    { "animation?", word },
    { "tick?", number },
    { "tint?", word },
  },
  ["input.held"] = showing { { "name", word } },
  ["input.pointer"] = showing {},
  ["input.focus"] = showing { { "id?", extend(word, { ["false"] = true }) } },

  ["wordle.play"] = acting { { "settings", extend(list, { fields = "wordle" }) } },
  ["wordle.daily"] = acting { { "words", list } },
  ["wordle.score"] = { answer, guess, rules },
  ["wordle.exact"] = { answer, guess, rules },
  ["wordle.fold"] = { { "word", word }, rules },
  ["wordle.letters"] = { { "word", word }, rules },
  ["wordle.ignored"] = { answer, { "earlier", list }, guess, rules },
  ["grid.new"] = { { "rows", word } },
  ["paths.find"] = {
    { "g", grid },
    { "x1", number },
    { "y1", number },
    { "x2", number },
    { "y2", number },
    { "options?", list },
  },
  ["paths.flood"] = { { "g", grid }, x, y },
  ["fog.view"] = { { "g", grid }, x, y, { "options?", list } },
}

for kind in ("room thing item actor exit topic timer verb screen sprite tile sound"):gmatch("%a+") do
  calls[kind] = loading { id }
end

return calls

-- The interface's part of tallow.schema and tallow.calls.

local calls = require "tallow.calls"
local schema = require "tallow.schema"
local shapes = require "tallow.shapes"

local of, extend, fields = shapes.of, shapes.extend, schema.fields
local word, number, flag, list, callback = shapes.word, shapes.number, shapes.flag, shapes.list, shapes.callback

---@param shape tallow.Shape
---@return tallow.Shape
local function yielding(shape)
  return extend(shape, { yields = true })
end

extend({
  interface = yielding(word),
  title_screen = yielding(word),
  keys = yielding(list),
  widen = yielding(flag),
  keep = yielding(list),
  credits = yielding(
    extend(of("a string or a list", "string", "table"), { role = "text", each = "value", note = "In the credits" })
  ),
}, fields.game)

fields.game.hints = extend(
  of("false, a table of hints by command, or a function", "table", "boolean", "function"),
  extend(fields.game.hints, { derived = true })
)

local default = yielding(extend(of("a verb's id or a function", "string", "function"), { derived = true }))
for _, kind in ipairs { "thing", "item", "actor", "exit" } do
  fields[kind].default = default
end

fields.overlay = { data = shapes.anything, draw = callback, input = callback, shown = shapes.condition }
fields.achievement = {
  data = shapes.anything,
  name = extend(shapes.text "The name of an achievement", { implied = true }),
  text = shapes.text "What an achievement is for",
  secret = flag,
}

---A field of the theme also has a `default`, and `takes` names its check in tallow.ui.theme.
---@param shape tallow.Shape
---@param takes string
---@return fun(value: any): tallow.Shape
local function themed(shape, takes)
  return function(value)
    return extend(shape, { takes = takes, default = value })
  end
end

local color, size = themed(word, "color"), themed(number, "size")
local sprite = themed(of("a sprite's name, or false", "string", "false"), "sprite")

---@param ... string
---@return tallow.Shape
local function one_of(...)
  return extend(word, { takes = "choice", choices = { ... } })
end

fields.theme = {
  ink = color "#1a1423",
  shade = color "#1a1423a4",
  panel = color "#2a2438",
  raised = color "#3d3852",
  bevel = color "#54506a",
  trim = color "#ad764b",
  trim_light = color "#d4a468",
  trim_dark = color "#603836",
  text = color "#f6f0e1",
  dim = color "#9491a2",
  accent = color "#fbd75b",
  error = color "#dc5a4a",
  right = color "#49814a",
  elsewhere = color "#d4a468",
  absent = color "#3d3852",
  text_size = size(6.5),
  speech_size = size(7.5),
  title_size = size(20),
  font = one_of("smooth", "pixel"),
  speech = extend(one_of("floating", "bubble", "box"), { default = "floating" }),
  scaling = one_of("sharp", "smooth"),
  title_sprite = sprite "torch",
  title_image = themed(word, "image")(),
  ending_image = themed(word, "image")(),
  title_music = themed(word, "sound")(),
  title_text = themed(flag, "flag")(true),
  panel_sprite = sprite(false),
  button_sprite = sprite(false),
  bar_sprite = sprite(false),
  slot_sprite = sprite(false),
  wordle_background = sprite(false),
  wordle_cell = sprite(false),
  cursor = themed(of("a sprite's name, a table of them by verb, or false", "string", "table", "false"), "cursor")(),
  cursor_hotspot = themed(list, "point") { 0, 0 },
}

local id, sprite_name = { "id", word }, { "name", extend(word, { role = "sprite" }) }
local x, y, w, h = { "x", number }, { "y", number }, { "w", number }, { "h", number }

extend({
  overlay = { id, time = "loading", yields = true },
  achievement = { id, time = "loading", yields = true },
  achieve = {
    { "id", extend(of("the id of an achievement", "string", "userdata"), { role = "achievement" }) },
    time = "acting",
    yields = true,
  },
  ["draw.frame"] = { sprite_name, x, y, w, h, { "animation?", word }, time = "drawing" },
  ["draw.sprite_size"] = { sprite_name, time = "showing" },
  ["interface.status"] = { time = "showing", yields = true },
  ["interface.verbs"] = { time = "showing" },
  ["interface.items"] = { time = "showing" },
  ["interface.theme"] = { { "field", word } },
}, calls)
calls["draw.button"][7] = { "chosen?", shapes.anything }

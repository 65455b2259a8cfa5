-- The fields that each declaration takes. This is the one list of them: see tallow.shapes.

local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"
local shapes = require "tallow.shapes"

local schema = {}

local of, extend, text = shapes.of, shapes.extend, shapes.text
local word, number, flag, list = shapes.word, shapes.number, shapes.flag, shapes.list
local callback, condition, handler, place = shapes.callback, shapes.condition, shapes.handler, shapes.place

local name = extend(
  of("a string or a function", "string", "function"),
  { role = "text", words = true, note = "A name", derived = true }
)
local shown_name = extend(name, { implied = true })
local with = extend(shapes.reply, of("a handler, or a table of handlers by item", "table"))
local image = extend(word, { role = "image" })
local painting = shapes.chosen "image"
local sounds =
  extend(of("a sound, a list of them or false", "string", "table", "false"), { role = "sound", each = "either" })
local after = extend(handler, { yields = true })
local music = shapes.chosen "sound"

---Fields that came after the first release give way to a game's verb of the same name.
---@param fields table<string, tallow.Shape>
---@return table<string, tallow.Shape>
local function yielding(fields)
  for field, shape in pairs(fields) do
    fields[field] = extend(shape, { yields = true })
  end
  return fields
end

local data = { data = shapes.anything }
local replies = extend(data, { with = with })
local seen = {
  sprite = shapes.chosen "sprite",
  light = extend(of("a number of tiles or a function", "number", "false", "function"), { derived = true }),
}
local object = extend(
  extend(seen, extend(replies, {})),
  { name = shown_name, at = place, shown = condition, opaque = condition, offset = list }
)
extend(yielding { stand = place, flat = flag }, object)
local spread = yielding {
  area = of("a character of the map, a Tiled shape's name or { x, y, w, h }", "string", "table"),
  hotspot = of("{ x, y, w, h }, a list of points or a Tiled shape's name", "string", "table"),
}
local scenery = extend(object, { solid = condition, on_step = handler, on_step_off = handler })
local walker = { color = word, speed = number, facing = word, follow = condition }
extend(yielding { playable = condition, portrait = shapes.chosen "sprite" }, walker)

---By the kind of declaration, or the name of a table of settings.
---@type table<string, table<string, tallow.Shape>>
schema.fields = {
  game = extend(replies, {
    id = word,
    title = text "The game's title",
    version = number,
    start = shapes.room,
    start_at = place,
    on_start = handler,
    after = after,
    hero = extend(of("a table, or an actor's id", "table", "string"), { fields = "hero", role = "actor" }),
    tiles = list,
    tile_size = number,
    view = list,
    diagonal = flag,
    music = music,
    fonts = list,
    icon = extend(word, { role = "sprite" }),
    language = word,
    markup = extend(flag, { yields = true }),
    theme = extend(list, { role = "callback", each = "value" }),
    endings = extend(list, { role = "text", each = "value", note = "One of the game's endings" }),
    hints = extend(
      of("false, or a table of hints by command", "table", "boolean"),
      { role = "text", each = "value", note = "One of the game's hints" }
    ),
  }),
  hero = extend(data, extend(seen, extend(walker, { name = name }))),
  room = extend(replies, {
    name = shown_name,
    map = of("rows of characters, a list of tile codes or the path of a Tiled map", "string", "table"),
    width = number,
    tiles = list,
    background = painting,
    foreground = painting,
    fog = extend(
      of("a number, a table, false or a function", "number", "table", "false", "function"),
      { derived = true, fields = "fog" }
    ),
    edges = extend(list, { role = "room", each = "value" }),
    music = music,
    on_enter = handler,
    on_leave = handler,
    after = after,
    ambience = extend(
      sounds,
      extend(of("a sound, a list of them, false or a function", "function"), { derived = true, yields = true })
    ),
    footsteps = extend(sounds, { yields = true }),
    tint = extend(
      of("a colour, false or a function", "string", "false", "function"),
      { derived = true, yields = true }
    ),
    weather = extend(shapes.chosen "weather", { yields = true }),
  }),
  fog = { clear = number, dim = number, walls = flag, remember = flag },
  thing = extend(spread, extend(scenery, {})),
  item = scenery,
  actor = extend(extend(object, extend(walker, {})), {
    solid = condition,
    topics = list,
    patrol = extend(list, { role = "place", each = "entry" }),
    rest = number,
    schedule = extend(of("a function", "function"), { derived = true, role = "room", yields = true }),
    sight = number,
    on_see = handler,
    remarks = extend(list, { role = "text", each = "entry", speaker = "self", idle = true }),
  }),
  exit = extend(spread, extend(object, { to = shapes.room, arrive = place, when = condition, refuse = handler })),
  topic = extend(data, {
    name = extend(name, { implied = "ask" }),
    ask = extend(word, { role = "text", words = true, speaker = "hero" }),
    reply = extend(handler, { speaker = "self" }),
    when = condition,
    once = flag,
    topics = list,
  }),
  timer = extend(data, { name = name, run = handler, every = number, interrupt = flag }),
  verb = extend(data, { name = extend(text "A name", { implied = true }), reply = shapes.reply, afar = flag }),
  screen = extend(data, {
    name = name,
    start = callback,
    move = callback,
    describe = extend(callback, { verbatim = true }),
    outcomes = extend(
      of("a list of names or a function", "table", "function"),
      { role = "text", each = "entry", note = "An option in a menu" }
    ),
    draw = callback,
    input = callback,
    update = callback,
  }),
  migration = { version = number, state = list, rooms = list, objects = list, timers = list, convert = callback },
  sprite = { file = image, grid = extend(list, { fields = "grid" }), palette = list, fps = number, animations = list },
  grid = { margin = number, spacing = number },
  animation = { fps = number, mirror = word, copy = word },
  tile = { sprite = extend(word, { role = "sprite" }), solid = flag, opaque = flag, footsteps = sounds },
  playing = { volume = number, loop = flag },
  sound = { file = word, volume = number, caption = text "The caption of a sound" },
  style = { size = number, color = word, outline = word, bold = flag, align = word, grow = flag },
  wordle = {
    answer = word,
    tries = number,
    known = flag,
    words = list,
    hard = flag,
    keys = list,
    guesses = list,
    history = flag,
    language = word,
    ignore_accents = flag,
  },
}

---The kinds that take a handler for each verb.
schema.handling = { "game", "room", "thing", "item", "actor", "exit" }

---Lets declarations take a handler for a verb.
---@param id string
---@return boolean added false if the name is that of a field which does not yield
function schema.add_verb(id)
  for _, kind in ipairs(schema.handling) do
    local field = schema.fields[kind][id]
    if field and not field.yields then
      return false
    end
  end
  for _, kind in ipairs(schema.handling) do
    schema.fields[kind][id] = shapes.reply
  end
  return true
end

---One of a declaration's fields that yields: nil if a verb of the game's has its name.
---@param record tallow.Record
---@param field string
---@return any
function schema.setting(record, field)
  if not registry.verbs[field] then
    return record.spec[field]
  end
end

---@param value any
---@return boolean
function schema.is_handler(value)
  return engine.fits(handler, value)
end

schema.field_hint = engine.field_hint

---Stops the script unless a call's table of settings is right.
---@param call string
---@param kind string whose fields it takes
---@param settings any
function schema.check_settings(call, kind, settings)
  mistakes.expect(type(settings) == "table", call, "a table of settings", settings)
  local fields = schema.fields[kind]
  for field, value in pairs(settings) do
    local shape = fields[field]
    if not shape then
      local message = ('unknown field "%s"'):format(tostring(field))
      mistakes.raise({ message = message, hint = schema.field_hint(fields, field), code = "unknown-field" }, call)
    end
    mistakes.expect(engine.fits(shape, value), call, ("%s to be %s"):format(field, shape.expected), value)
  end
end

---Notes each unknown or ill-typed field of a declaration, and removes the ill-typed so that loading can go on.
---@param record tallow.Record
---@param kind? string whose fields it takes, if not its own
function schema.check(record, kind)
  engine.check_fields(record, schema.fields[kind or record.kind])
end

return schema

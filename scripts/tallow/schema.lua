-- The fields that each declaration takes, and their types.

local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"

local schema = {}

---@alias tallow.Shape table<string, any> a set of type names, with `expected` in words

---@param expected string
---@param ... string type names, "false" or "vary"
---@return tallow.Shape
local function shape(expected, ...)
  local types = { expected = expected } ---@type tallow.Shape
  for _, name in ipairs { ... } do
    types[name] = true
  end
  return types
end

local text = shape("a string", "string")
local number = shape("a number", "number")
local flag = shape("true or false", "boolean")
local list = shape("a table", "table")
local callback = shape("a function", "function")
local place = shape("a place: { x, y }, a marker or an id", "string", "table", "userdata")
local condition = shape("true, false or a function", "boolean", "function")
local name = shape("a string or a function", "string", "function")
local optional_name = shape("a string, false or a function", "string", "false", "function")
local anything = shape("anything", "string", "number", "boolean", "table", "function", "userdata")
local handler = shape("a handler: a string, a function or vary { }", "string", "function", "vary")
local with = shape("a handler, or a table of handlers by item", "string", "function", "vary", "table")

---@param base table<string, tallow.Shape>
---@param more table<string, tallow.Shape>
---@return table<string, tallow.Shape>
local function extend(base, more)
  for field, types in pairs(base) do
    more[field] = more[field] or types
  end
  return more
end

local named = { name = name, data = anything }
local replies = extend(named, { look = handler, take = handler, use = handler, talk = handler, with = with })
local seen = { sprite = optional_name, light = shape("a number of tiles or a function", "number", "false", "function") }
local object = extend(seen, extend(replies, { at = place, shown = condition, opaque = condition, offset = list }))
local scenery = extend(object, { solid = condition, on_step = handler, on_step_off = handler })
local walker = { color = text, speed = number, facing = text }

---@type table<string, table<string, tallow.Shape>>
schema.fields = {
  game = extend(replies, {
    id = text,
    title = text,
    version = number,
    start = text,
    start_at = place,
    on_start = handler,
    hero = list,
    tiles = list,
    tile_size = number,
    view = list,
    diagonal = flag,
    music = optional_name,
    fonts = list,
    icon = text,
    language = text,
    theme = list,
    endings = list,
    hints = shape("false, or a table of hints by command", "table", "boolean"),
  }),
  hero = extend(named, extend(seen, extend(walker, {}))),
  room = extend(replies, {
    map = shape("rows of characters, a list of tile codes or the path of a Tiled map", "string", "table"),
    width = number,
    tiles = list,
    background = text,
    foreground = text,
    fog = shape("a number, a table, false or a function", "number", "table", "false", "function"),
    edges = list,
    music = optional_name,
    on_enter = handler,
    on_leave = handler,
  }),
  thing = scenery,
  item = extend(scenery, {}),
  actor = extend(extend(object, extend(walker, {})), {
    solid = condition,
    topics = list,
    patrol = list,
    rest = number,
    follow = condition,
    sight = number,
    on_see = handler,
    remarks = list,
  }),
  exit = extend(object, { to = text, arrive = place, when = condition, refuse = handler }),
  topic = extend(named, { ask = text, reply = handler, when = condition, once = flag, topics = list }),
  timer = extend(named, { run = handler }),
  verb = { name = text, reply = handler, afar = flag, data = anything },
  screen = extend(named, {
    start = callback,
    move = callback,
    describe = callback,
    outcomes = shape("a list of names or a function", "table", "function"),
    draw = callback,
    input = callback,
    update = callback,
  }),
  migration = { version = number, state = list, rooms = list, objects = list, timers = list, convert = callback },
}
schema.fields.game.name = nil

---The kinds that take a handler for each verb.
schema.handling = { "game", "room", "thing", "item", "actor", "exit" }

---What marks a table made by `vary`.
schema.vary = {}

---Lets declarations take a handler for a game's own verb.
---@param id string
---@return boolean added false if the name is that of a field
function schema.add_verb(id)
  for _, kind in ipairs(schema.handling) do
    if schema.fields[kind][id] then
      return false
    end
  end
  for _, kind in ipairs(schema.handling) do
    schema.fields[kind][id] = handler
  end
  return true
end

---@param types tallow.Shape
---@param value any
---@return boolean
local function fits(types, value)
  return types[type(value)] or value == false and types["false"] or types.vary and getmetatable(value) == schema.vary
end

---@param value any
---@return boolean
function schema.is_handler(value)
  return fits(handler, value) or false
end

---@param fields table<string, any>
---@param field any
---@return string
function schema.field_hint(fields, field)
  local names = {}
  for known in pairs(fields) do
    names[#names + 1] = known
  end
  table.sort(names)
  return engine.suggest(tostring(field), names)
    or fields.data and "your own fields go in data = { }"
    or "the fields are " .. table.concat(names, ", ")
end

---Notes each unknown or ill-typed field of a declaration, and removes it so that loading can go on.
---@param record tallow.Record
---@param kind? string whose fields it takes, if not its own
function schema.check(record, kind)
  local fields, spec = schema.fields[kind or record.kind], record.spec
  if engine.conforms(spec, fields, record.kind == "room") then
    return
  end
  for field, value in pairs(spec) do
    local types = fields[field]
    if types and not fits(types, value) then
      mistakes.note(record, field, ("%s must be %s, not %s"):format(field, types.expected, mistakes.describe(value)))
      spec[field] = nil
    elseif not types and type(field) ~= "number" then
      mistakes.note(
        record,
        tostring(field),
        ('unknown field "%s"'):format(tostring(field)),
        schema.field_hint(fields, field)
      )
    elseif not types and record.kind ~= "room" then
      mistakes.note(record, nil, mistakes.describe(value) .. " has no field name", "write it as name = value")
    end
  end
end

return schema

-- The kinds of value that a field or an argument can be: each has a type, and a role that says what
-- the value means. Loading, `check` and `translate` all go by these.

---@alias tallow.Role
---| "handler" # runs as an action; a string is said
---| "text" # the player reads it
---| "callback" # a function that is not an action
---| "place"
---| "room"
---| "item"
---| "actor"
---| "sprite"
---| "sound"
---| "image"
---| "achievement"
---| "weather"
---| "playable" # an actor who can be played
---| "module"

---Beside these fields, each Lua type that it takes is a key, and so is "false".
---@class tallow.Shape
---@field [string] any
---@field expected string its type in words
---@field metatable? table a table with this one fits too
---@field words? boolean `{ "Key", context = "piano" }` fits too
---@field verbatim? boolean a string there, or that a function there gives, is shown with no translation
---@field role? tallow.Role
---@field derived? boolean a function there is one of state: it only reads, and gives the value
---The role may be that of `each` list entry; of either those or the value itself; or of each value at any depth.
---@field each? "entry"|"either"|"value"
---@field fields? string the name in schema.fields of those that a table there takes
---@field note? string what a translator is told of a text
---@field speaker? "hero"|"self"|"narrator" who says a text or a handler's string; a topic's "self" is its actor
---@field idle? boolean it is said outside any action
---@field implied? boolean|string the id is shown if this field is missing; a string names a field that stands in first
---@field verb? boolean a handler that is given the object acted on, wherever it is declared
---@field yields? boolean a game's own verb of this field's name hides it

local shapes = {}

---@param expected string
---@param ... string
---@return tallow.Shape
function shapes.of(expected, ...)
  local shape = { expected = expected } ---@type tallow.Shape
  for _, name in ipairs { ... } do
    shape[name] = true
  end
  return shape
end

---Fills what a table lacks from another, and returns it.
---@generic T: table
---@param base T
---@param more table
---@return T
function shapes.extend(base, more)
  for key, value in pairs(base) do
    if more[key] == nil then
      more[key] = value
    end
  end
  return more
end

local of, extend = shapes.of, shapes.extend

---The metatable of what `vary` makes.
shapes.vary = {}

---A string that the player never reads, and that names nothing in the game.
shapes.word = of("a string", "string")
shapes.verbatim = extend(shapes.word, { verbatim = true })
shapes.number = of("a number", "number")
shapes.flag = of("true or false", "boolean")
shapes.list = of("a table", "table")
shapes.anything = of("anything", "string", "number", "boolean", "table", "function", "userdata")
shapes.callback = extend(of("a function", "function"), { role = "callback" })
shapes.condition = extend(of("true, false or a function", "boolean", "function"), { derived = true })
shapes.place = extend(of("a place: { x, y }, a marker or an id", "string", "table", "userdata"), { role = "place" })
shapes.room = extend(shapes.word, { role = "room" })
shapes.handler = extend(
  of("a handler: a string, a function or vary { }", "string", "function"),
  { metatable = shapes.vary, words = true, role = "handler", speaker = "hero" }
)
shapes.reply = extend(shapes.handler, { verb = true })

---@param note string
---@return tallow.Shape
function shapes.text(note)
  return extend(shapes.word, { role = "text", words = true, note = note })
end

---An id, false for none, or a function of state that gives either.
---@param role tallow.Role
---@return tallow.Shape
function shapes.chosen(role)
  return extend(of("a string, false or a function", "string", "false", "function"), { role = role, derived = true })
end

return shapes

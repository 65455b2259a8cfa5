-- Turns what an author wrote into what the player reads.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local shapes = require "tallow.shapes"

local text = {}

---Marks a string for `tallow translate` where it is written, to be translated where it is shown.
---@param source string
---@return string
function text.mark(source)
  return source
end

---As `mark`, for a line that the hero says, so that `tallow voice` lists it too.
---@param source string
---@return string
function text.spoken(source)
  return source
end

---The name of a hero who has been given none.
text.you = text.mark "You"

---Evaluates a field that is a value or a function of state.
---@param record tallow.Record
---@param field string
---@return any
function text.field(record, field)
  local value = record.spec[field]
  if type(value) ~= "function" then
    return value
  end
  return (engine.read(field, record.room, value, record.handle))
end

local WORDS = shapes.text ""

---Whether it is a string, or one with a context. `engine.translate` takes either.
---@param value any
---@return boolean
function text.is_words(value)
  return engine.fits(WORDS, value)
end

---@param value any one text or a list of them
---@return any[]
function text.list(value)
  return type(value) == "table" and not text.is_words(value) and value or { value or nil }
end

---@param record tallow.Record
---@return tallow.Words
local function written_name(record)
  local name = text.field(record, "name")
  if name == nil then
    return record.key == "hero" and text.you or record.id
  end
  if type(name) ~= "string" and not text.is_words(name) then
    mistakes.blame(record, "name", "name gave " .. mistakes.describe(name) .. ", not a string")
  end
  return name
end

---A record's name, untranslated.
---@param record tallow.Record
---@return string
function text.source_name(record)
  local name = written_name(record)
  return type(name) == "table" and name[1] or name --[[@as string]]
end

---@param record tallow.Record
---@return string
function text.name(record)
  return engine.translate(written_name(record))
end

---The untranslated words of a text, by which it is known in every language.
---@param call string
---@param message any
---@return string
function text.source(call, message)
  if type(message) == "string" or type(message) == "number" then
    return tostring(message)
  end
  local sound = type(message) == "table"
    and type(message[1]) == "string"
    and type(message[2] or "") == "string"
    and type(message.context or "") == "string"
    and message[3] == nil
    and not getmetatable(message)
  mistakes.expect(sound, call, "a string", message)
  return message[1]
end

---Translates a text and fills in its values.
---@param call string
---@param message any
---@param values? table<string, any>
---@param speaker? string a key, since a translator may give each speaker their own words
---@return string shown without its markup
---@return string source
---@return any styling what its markup asks for
function text.render(call, message, values, speaker)
  local source = text.source(call, message)
  mistakes.expect(values == nil or type(values) == "table", call, "a table of values after the text", values)
  local context, plural, n
  if type(message) == "table" then
    context, plural, n = message.context, message[2], values and values.n
    mistakes.expect(not plural or type(n) == "number", call, "a number n among the values of a plural", n)
  end
  local shown, styling = engine.render(source, context, plural, n, values and function(name)
    local value = values[name]
    if value == nil then
      return nil
    end
    local record = engine.record(value)
    return record and text.name(record) or tostring(value)
  end, speaker)
  return shown, source, styling
end

function api.tr(message, values)
  engine.playing("tr")
  local shown, source = text.render("tr", message, values)
  if not values and shown ~= source then
    engine.note_source(shown, source)
  end
  return shown
end

return text

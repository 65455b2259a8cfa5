-- Telling an author what is wrong, at their own line.

local engine = require "tallow.engine"

local mistakes = {}

---Names a value in a message: 'the string "x"', "nil", 'the item "lamp"'.
---@param value any
---@return string
function mistakes.describe(value)
  local record = engine.record(value)
  if record then
    return ('the %s "%s"'):format(record.kind, record.id)
  end
  if type(value) == "string" then
    return ('the string "%s"'):format(value:sub(1, 40))
  end
  if type(value) == "number" then
    return "the number " .. value
  end
  if type(value) == "table" or type(value) == "function" then
    return "a " .. type(value)
  end
  return tostring(value)
end

---Stops the script unless an argument is right.
---@param right any
---@param call string
---@param expected string
---@param value any
function mistakes.expect(right, call, expected, value)
  if not right then
    engine.fail(("%s expects %s, but got %s"):format(call, expected, mistakes.describe(value)))
  end
end

local LONGEST_SECONDS = 24 * 3600

---Checks a time given in seconds.
---@param call string
---@param seconds any
---@return integer ticks
function mistakes.ticks(call, seconds)
  local right = type(seconds) == "number" and seconds >= 0 and seconds <= LONGEST_SECONDS
  mistakes.expect(right, call, "a number of seconds from 0 to " .. LONGEST_SECONDS, seconds)
  return math.floor(seconds * engine.ticks_per_second + 0.5)
end

---Notes a mistake in a declaration, and lets loading go on to find more.
---@param record tallow.Record
---@param field string|nil
---@param message string
---@param hint? string
function mistakes.note(record, field, message, hint)
  local subject = record.kind == "game" and "game" or ('%s "%s"'):format(record.kind, record.id)
  if record.kind == "migration" then
    subject = "migration"
  end
  engine.problem(record.file, record.line, field, subject .. ": " .. message, hint)
end

---Stops the script for a mistake in a declaration that shows only in play.
---@param record tallow.Record
---@param field string
---@param message string
function mistakes.blame(record, field, message)
  engine.fail(('%s "%s": %s'):format(record.kind, record.id, message), nil, record.file, record.line, field)
end

return mistakes

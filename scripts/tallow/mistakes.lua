-- Telling an author what is wrong, at their own line.

local engine = require "tallow.engine"

local mistakes = {}

---A mistake that has no place yet.
---@class tallow.Problem
---@field message string
---@field hint? string
---@field code? string one of those in docs/checking.md
---@field missing? string the name that nothing has

mistakes.describe = engine.describe

---Stops the script.
---@param problem tallow.Problem?
---@param call? string
function mistakes.raise(problem, call)
  engine.raise(problem --[[@as tallow.Problem]], call)
end

---Stops the script unless an argument is right.
---@param right any
---@param call string
---@param expected string
---@param value any
function mistakes.expect(right, call, expected, value)
  if not right then
    local message = ("%s expects %s, but got %s"):format(call, expected, mistakes.describe(value))
    mistakes.raise { message = message, code = "wrong-type" }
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
---@param problem tallow.Problem?
---@param context? string what goes before the message
function mistakes.report(record, field, problem, context)
  engine.problem(problem --[[@as tallow.Problem]], context, record, field)
end

---@param record tallow.Record
---@param field string|nil
---@param message string
---@param hint? string
function mistakes.note(record, field, message, hint)
  mistakes.report(record, field, { message = message, hint = hint })
end

---Stops the script for a mistake in a declaration that shows only in play.
---@param record tallow.Record
---@param field string
---@param message string
function mistakes.blame(record, field, message)
  engine.raise({ message = message }, nil, record, field)
end

return mistakes

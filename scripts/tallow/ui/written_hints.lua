-- `game { hints = function() ... end }`: hints that come from state, with no search.

local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"
local text = require "tallow.text"

---@return string[] the hints for the present, the gentlest first; none leaves it to the solver
return function()
  local given, hints = text.field(registry.game, "hints"), {}
  for i, hint in ipairs(text.list(given)) do
    if not text.is_words(hint) then
      local message = "hints gave %s, not a string or a list of strings"
      mistakes.blame(registry.game, "hints", message:format(mistakes.describe(hint)))
    end
    hints[i] = engine.translate(hint)
  end
  return hints
end

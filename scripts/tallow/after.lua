-- `after`: what runs once after each verb, topic or change of room that the player brings about.
-- It is an action of its own, which the world starts when the one that asked for it has ended.

local engine = require "tallow.engine"
local registry = require "tallow.registry"
local speech = require "tallow.speech"

local after = {}

function after.request()
  if registry.has_after then
    engine.set("story", "after", true)
  end
end

---Wraps an action so that `after` follows it if it ends in another room.
---@param action fun(...: string)
---@return fun(...: string)
function after.journey(action)
  return function(...)
    local from = registry.has_after and engine.here()
    action(...)
    if from and engine.here() ~= from then
      after.request()
    end
  end
end

function after.run()
  if registry.has_after then
    if registry.room_fields.after then
      speech.fire(registry.rooms[engine.here()], "after")
    end
    speech.fire(registry.game, "after")
  end
end

return after

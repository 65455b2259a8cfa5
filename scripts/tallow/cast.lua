-- Who is played now.

local engine = require "tallow.engine"
local registry = require "tallow.registry"

local cast = {}

---@return tallow.Record
function cast.hero()
  return registry.objects[engine.hero()] or registry.hero
end

return cast

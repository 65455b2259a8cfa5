-- Who is played now.

local engine = require "tallow.engine"
local registry = require "tallow.registry"

local cast = {}

---@return tallow.Record
function cast.hero()
  return registry.objects[engine.hero()] or registry.hero
end

---@return boolean whether there is ever anyone to switch to
function cast.several()
  return #engine.cast() > 1
end

---Those to whom the player can switch now, starting with the one after the hero.
---@return tallow.Record[]
function cast.others()
  local keys, others, first = engine.cast(), {}, 0
  for i, key in ipairs(keys) do
    first = key == engine.hero() and i or first
  end
  for i = first, first + #keys - 2 do
    local key = keys[i % #keys + 1]
    if engine.playable(key) then
      others[#others + 1] = registry.objects[key]
    end
  end
  return others
end

return cast

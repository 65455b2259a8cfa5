-- What `check` and `translate` ask of the library, with no world to read. Each answer comes from the
-- code that play runs.

local lookup = require "tallow.lookup"
local objects = require "tallow.objects"
local places = require "tallow.places"
local shapes = require "tallow.shapes"

local inspection = {
  calls = require "tallow.calls",
  mark = require("tallow.text").mark,
  spoken = require("tallow.text").spoken,
  vary = shapes.vary,
  member = objects.member,
  unchangeable = objects.unchangeable,
  collections = objects.collections,
}

---@param role string a kind of declaration, or "place"
---@param value any
---@param scope string? the handler's own room
---@param room string? that of the hero, or the one in which a place is looked for; nil if it may be any
---@return tallow.Record?, tallow.Problem? neither if it depends on the room
function inspection.resolve(role, value, scope, room)
  if role == "place" then
    return places.object(value, room), places.foresee(value, room)
  end
  if role == "playable" then
    return lookup.playable(value)
  end
  if role ~= "thing" then
    return lookup.record(role, value)
  end
  return lookup.thing(value, scope, function()
    return room
  end)
end

return inspection

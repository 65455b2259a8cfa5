-- Plans the `walk` command: to a thing, a tile or a side.

local engine = require "tallow.engine"
local nouns = require "tallow.nouns"
local places = require "tallow.places"
local travel = require "tallow.travel"

local routes = {}

---@param object tallow.Record
---@return tallow.Plan
function routes.to_object(object)
  return {
    command = { kind = "verb", verb = "walk", target = nouns.word(object) },
    target = object.key,
    reach = object.kind == "actor" and "beside" or "onto",
    action = object.kind == "exit" and { "exit", object.key } or nil,
    otherwise = { "no_way" },
  }
end

---A tile one past a side of the map means walking off that side.
---@param x integer
---@param y integer
---@return tallow.Plan
function routes.to_tile(x, y)
  for _, object in ipairs(nouns.present()) do
    if object.kind == "exit" and engine.is_at(object.key, x, y) then
      return routes.to_object(object)
    end
  end
  local width, height = engine.size(engine.here())
  local inside_x, inside_y = x >= 1 and x <= width, y >= 1 and y <= height
  local plan = { command = { kind = "walk", x = x, y = y }, x = x, y = y, reach = "nearest" }
  if inside_x and inside_y then
    return plan
  end
  local side = inside_y and (x == 0 and "west" or x == width + 1 and "east")
    or inside_x and (y == 0 and "north" or y == height + 1 and "south")
  if side and travel.beyond(side) then
    plan.x, plan.y, plan.action = x - places.steps[side][1], y - places.steps[side][2], { "edge", side }
  end
  return plan
end

---@param side string
---@return tallow.Plan
function routes.straight(side)
  local x, y = engine.farthest(side)
  local plan = routes.to_tile(x + places.steps[side][1], y + places.steps[side][2])
  if not plan.action then
    plan = { command = { kind = "walk", x = x, y = y }, x = x, y = y, reach = "nearest" }
  end
  if not nouns.find(side, nouns.present(), true) then -- or the words would be read as that object
    plan.command = { kind = "head", side = side }
  end
  return plan
end

return routes

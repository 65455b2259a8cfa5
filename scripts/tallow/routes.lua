-- Plans the `walk` command: to a thing, a tile or a side.

local api = require "tallow.api"
local engine = require "tallow.engine"
local nouns = require "tallow.nouns"
local places = require "tallow.places"
local survey = require "tallow.survey"
local travel = require "tallow.travel"

local routes = {}

---@param object tallow.Record
---@return tallow.Plan
function routes.to_object(object)
  return {
    command = "walk " .. nouns.word(object),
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
local function to_tile(x, y)
  for _, object in ipairs(nouns.present()) do
    if object.kind == "exit" and engine.is_at(object.key, x, y) then
      return routes.to_object(object)
    end
  end
  local width, height = engine.size(engine.here())
  local inside_x, inside_y = x >= 1 and x <= width, y >= 1 and y <= height
  local plan = { command = ("walk %d %d"):format(x, y), x = x, y = y, reach = "nearest" }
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
local function straight(side)
  local x, y = engine.farthest(side)
  local plan = to_tile(x + places.steps[side][1], y + places.steps[side][2])
  if not plan.action then
    plan = { x = x, y = y, reach = "nearest" }
  end
  plan.command = "walk " .. side
  return plan
end

---@param word string
---@return string? side
function routes.side(word)
  word = engine.fold(word)
  for _, side in ipairs(places.sides) do
    if word == side or word == engine.fold(api.tr(survey.side_names[side])) then
      return side
    end
  end
end

---@param where string
---@return tallow.Plan
function routes.plan(where)
  local x, y = where:match("^(%-?%d%d?%d?%d?%d?)[ ,]+(%-?%d%d?%d?%d?%d?)$")
  if x then
    return to_tile(tonumber(x) --[[@as integer]], tonumber(y) --[[@as integer]])
  end
  local present, side = nouns.present(), routes.side(where)
  local object = nouns.find(where, present, true)
  if object then
    return routes.to_object(object)
  end
  if side then
    return straight(side)
  end
  local marker_x, marker_y, count = engine.marker(engine.here(), where)
  if marker_x and count == 1 then
    return to_tile(marker_x, marker_y)
  end
  local refusal
  object, refusal = nouns.find(where, present)
  return object and routes.to_object(object) or { refusal = refusal }
end

return routes

-- Finds room for a line: near its speaker, on screen, and over nobody and no other text.

local engine = require "tallow.engine"
local player = require "tallow.player"
local registry = require "tallow.registry"

---@class tallow.SpeechSpot
---@field x integer
---@field y integer
---@field dx integer the side on which the speaker is; both are 0 if that is out of sight
---@field dy integer
---@field to_x integer what a tail points at
---@field to_y integer

local speech_place = {}

local MARGIN = 2

---@param boxes number[] the left, top, right and bottom of each
---@param x number
---@param y number
---@param w number
---@param h number
---@return number how much of them a box covers
local function covered(boxes, x, y, w, h)
  local area, right, bottom = 0, x + w, y + h
  for i = 1, #boxes, 4 do
    if x < boxes[i + 2] and right > boxes[i] and y < boxes[i + 3] and bottom > boxes[i + 1] then
      local across = math.min(right, boxes[i + 2]) - math.max(x, boxes[i])
      area = area + across * (math.min(bottom, boxes[i + 3]) - math.max(y, boxes[i + 1]))
    end
  end
  return area
end

speech_place.covered = covered

---@param boxes number[]
---@param x? number
---@param y number
---@param w number
---@param h number
local function add(boxes, x, y, w, h)
  if x then
    local n = #boxes
    boxes[n + 1], boxes[n + 2], boxes[n + 3], boxes[n + 4] = x, y, x + w, y + h
  end
end

speech_place.add = add

---The boxes of the speaker and of whoever may be spoken to.
---@param speaker string
---@return number[]
function speech_place.company(speaker)
  local boxes, hero = {}, engine.hero()
  add(boxes, player.box(hero))
  if speaker ~= hero then
    add(boxes, player.box(speaker))
  end
  for _, key in ipairs((player.objects())) do
    if key ~= speaker and registry.objects[key].kind == "actor" then
      add(boxes, player.box(key))
    end
  end
  return boxes
end

---@param placed number[] the boxes of text so far; this one is added
---@param line tallow.ShownLine
---@param w number
---@param h number
---@param gap number between the box and its speaker
---@return tallow.SpeechSpot? nil for an idle remark that is off screen or has no room
function speech_place.near(placed, line, w, h, gap)
  local width, height, speaker = draw.size(), player.world_height(), line.speaker --[[@as string]]
  local x, y, sw, sh = player.box(speaker)
  local seen = x and x + sw > 0 and x < width and y + sh > 0 and y < height
  if line.ambient and x and not seen then
    return nil
  end
  if not x then
    x, y, sw, sh = width / 2, 0, 0, 0
  end
  local company, middle, best, least = speech_place.company(speaker), x + sw / 2, nil, math.huge
  local function try(left, top, dx, dy, price)
    if price >= least then
      return
    end
    left = math.floor(math.max(math.min(left, width - MARGIN - w), MARGIN) + 0.5)
    top = math.floor(math.max(math.min(top, height - MARGIN - h), MARGIN) + 0.5)
    price = price + covered(company, left, top, w, h) + 4 * covered(placed, left - 1, top - 1, w + 2, h + 2)
    if price < least then
      best, least = { x = left, y = top, dx = seen and dx or 0, dy = seen and dy or 0 }, price
    end
  end
  for rise = 0, 4 do
    local above, below = y - gap - h - rise * 12, y + sh + gap + rise * 12
    for i, left in ipairs { middle - w / 2, middle - 8, middle + 8 - w } do
      try(left, above, 0, 1, rise * 12 + math.min(i - 1, 1) * 4)
      try(left, below, 0, -1, rise * 12 + math.min(i - 1, 1) * 4 + 18)
    end
  end
  try(x + sw + gap, y + 6 - h / 2, -1, 0, 20)
  try(x - gap - w, y + 6 - h / 2, 1, 0, 20)
  ---@cast best table
  if line.ambient and covered(placed, best.x, best.y, w, h) > 0 then
    return nil
  end
  best.to_x, best.to_y = math.floor(middle), math.floor(y + 6)
  add(placed, best.x - 1, best.y - 1, w + 2, h + 2)
  return best
end

return speech_place

-- Finds room for floating text: inside the screen, near its owner, and clear of other text.

local player = require "tallow.player"

local stack = {}

stack.MARGIN = 3

---@param placed number[]
---@param x number
---@param y number
---@param w number
---@param h number
---@return boolean
local function collides(placed, x, y, w, h)
  for i = 1, #placed, 4 do
    if x < placed[i + 2] and x + w > placed[i] and y < placed[i + 3] and y + h > placed[i + 1] then
      return true
    end
  end
  return false
end

---Keeps later boxes off this one.
---@param placed number[]
---@param x number
---@param y number
---@param w number
---@param h number
function stack.reserve(placed, x, y, w, h)
  local n = #placed
  placed[n + 1], placed[n + 2], placed[n + 3], placed[n + 4] = x - 1, y, x + w + 1, y + h
end

---Places a box as near to a point as it can lie clear of the others: above, below or to a side.
---@param placed number[]
---@param x number
---@param y number
---@param w number
---@param h number
---@return number? left, number? top nothing if there is no room
function stack.place_near(placed, x, y, w, h)
  local rightmost, lowest = draw.size() - w - 1, player.world_height() - h - 1
  for gap = 3, 75, 4 do
    for try = 0, 7 do
      local left, top = x - w / 2, try % 2 == 0 and y - gap - h or y + gap
      if try >= 6 then
        left, top = try == 6 and x + gap or x - gap - w, y - h / 2
      elseif try >= 2 then
        left = try < 4 and x - 2 or x - w + 2
      end
      left, top = math.max(math.min(left, rightmost), 1), math.max(math.min(top, lowest), 1)
      if not collides(placed, left, top - 0.5, w, h + 1) then
        stack.reserve(placed, left, top, w, h)
        return left, top
      end
    end
  end
end

---Places a box above its owner, or below if there is no room above, or else as near as it can.
---@param placed number[] the left, top, right and bottom of each box so far; this one is added
---@param middle number
---@param head number the top of the owner
---@param feet number the bottom of the owner
---@param w number
---@param h number
---@return number x, number y, boolean clear false if it could not avoid the others
function stack.place(placed, middle, head, feet, w, h)
  local margin = stack.MARGIN
  local lowest = math.max(player.world_height() - h - 1, 1)
  local x = math.max(math.min(middle - w / 2, draw.size() - margin - w), margin)
  local fits_above = head + (feet - head) / 3 >= h
  local wanted = math.max(math.min(fits_above and head - h - 1 or feet + 1, lowest), 1)
  local y = not collides(placed, x, wanted, w, h) and wanted or nil
  for i = 1, y and 0 or #placed, 4 do
    for side = 0, 1 do
      local try = side == 0 and placed[i + 1] - h - 0.1 or placed[i + 3] + 0.1
      local nearer = not y or math.abs(try - wanted) < math.abs(y - wanted)
      if try >= 1 and try <= lowest and nearer and not collides(placed, x, try, w, h) then
        y = try
      end
    end
  end
  stack.reserve(placed, x, y or wanted, w, h)
  return x, y or wanted, y ~= nil
end

return stack

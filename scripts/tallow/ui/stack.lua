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
  local n, top = #placed, y or wanted
  placed[n + 1], placed[n + 2], placed[n + 3], placed[n + 4] = x - 1, top, x + w + 1, top + h
  return x, top, y ~= nil
end

return stack

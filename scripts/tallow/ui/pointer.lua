-- The pointer: the game's own cursors, or an icon beside the system's that shows what a click will do.

local aim = require "tallow.ui.aim"
local player = require "tallow.player"
local settings = require "tallow.ui.settings"
local theme = require "tallow.ui.theme"

local pointer = {}

local ICONS = { look = "icon_look", take = "icon_take", hold = "icon_take", talk = "icon_talk", exit = "icon_exit" }

---@param view tallow.View
---@return string? a verb, "hold" or "exit"; nil if a click would do nothing but walk
local function deed(view)
  if not view.free or view.item and view.item ~= view.aimed then
    return nil
  end
  local verb = view.aimed and aim.deed(view, view.aimed) or "walk"
  if verb == "walk" and aim.destination(view.aimed) then
    return "exit"
  end
  return (view.aimed or aim.tile()) and verb or nil
end

---@param view tallow.View
---@return boolean whether it takes the place of the system's pointer
function pointer.draw(view)
  local x, y, pointing, touching = input.pointer()
  local width, height = draw.size()
  if touching or x < 0 or y < 0 or x >= width or y >= height then
    return false
  end
  local cursors, doing = theme.cursor, pointing and deed(view)
  local own = cursors
  if type(cursors) == "table" then
    own = cursors[doing == "hold" and "take" or doing] or doing == "exit" and cursors.walk or cursors.default
  end
  local held = pointing and view.free and view.item and y < player.world_height() and player.sprite_of(view.item)
  if held then
    draw.sprite(held, x + 2, y + 2, 12, 12)
  end
  if own then
    local w, h = draw.sprite_size(own)
    local unit, hotspot = player.units(1), theme.cursor_hotspot
    draw.sprite(own, x - hotspot[1] * unit, y - hotspot[2] * unit, w * unit, h * unit)
  elseif doing and doing ~= "walk" and not held and cursors ~= false and settings.default_verbs then
    draw.sprite(ICONS[doing] or "icon_use", math.min(x + 2, width - 11), math.min(y + 2, height - 11), 11, 11)
  end
  return own and true or false
end

return pointer

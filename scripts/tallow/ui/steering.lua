-- Walking with the arrow keys or a stick: the hero goes on for as long as one is held.

local engine = require "tallow.engine"
local keys = require "tallow.ui.keys"
local player = require "tallow.player"

local steering = {}

---A press always gives at least one step, however brief.
---@param view tallow.View
---@param direction string
function steering.press(view, direction)
  view.pressed, view.wanted, view.doing = direction, direction, nil
  input.focus(false)
end

---@param view tallow.View
---@return string? the direction pressed last if it is still held, else any that is
local function held(view)
  if keys.held(view.wanted) then
    return view.wanted
  end
  for name in pairs(keys.directions) do
    if keys.held(name) then
      return name
    end
  end
end

---Bumping into something makes it the target.
---@param view tallow.View
---@param name string
local function set_off(view, name)
  local direction = keys.directions[name]
  local room, _, x, y = engine.here(), engine.spot(engine.hero())
  x, y = x + direction.dx, y + direction.dy
  local width, height = engine.size(room)
  local outside = x < 1 or y < 1 or x > width or y > height
  view.heading = name
  if not direction.side and not outside and engine.free(room, x, y) then
    view.target, view.heading = nil, nil -- a diagonal goes a tile at a time
    return player.submit { kind = "walk", x = x, y = y }
  end
  if direction.side and (outside or engine.free(room, x, y) or engine.has_exit(room, x, y)) then
    view.target = nil
    return player.submit { kind = "head", side = direction.side }
  end
  player.halt()
  view.target = player.object_on(x, y)
end

---@param view tallow.View
function steering.update(view)
  if not view.wanted then
    return
  end
  local _, poised = player.walking()
  if not poised then
    return
  end
  local pressed = view.pressed
  view.pressed, view.wanted = nil, pressed or held(view)
  if view.wanted and (pressed or view.wanted ~= view.heading) then
    set_off(view, view.wanted)
  elseif not view.wanted and view.heading then
    view.heading = nil
    player.halt()
  end
end

---Called while something else has the keys; a walk that was being steered is ended by the next update.
---@param view tallow.View
function steering.suspend(view)
  view.pressed = nil
  if not player.walking() then
    view.heading = nil
  end
end

return steering

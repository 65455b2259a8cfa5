-- What each key and gamepad button means, and the editing of a typed line.

local keys = {}

---@type table<string, string>
local INTENTS = {
  up = "up",
  down = "down",
  left = "left",
  right = "right",
  pad_up = "up",
  pad_down = "down",
  pad_left = "left",
  pad_right = "right",
  ["return"] = "confirm",
  pad_a = "confirm",
  escape = "cancel",
  pad_b = "cancel",
  tab = "next",
  pad_r = "next",
  pad_l = "previous",
  pad_x = "look",
  pad_y = "verb",
  pad_start = "pause",
  pad_back = "log",
  f1 = "help",
  f2 = "tiles",
  f3 = "state",
  f4 = "rooms",
  f5 = "quick_save",
  f6 = "route",
  f9 = "quick_load",
  f10 = "pause",
  f11 = "full_screen",
  f12 = "console",
}

---These mean something only where nothing can be typed.
---@type table<string, string>
local LETTERS = {
  w = "up",
  s = "down",
  a = "left",
  d = "right",
  e = "next",
  q = "previous",
  x = "look",
  v = "verb",
  h = "hint",
  l = "log",
  p = "pause",
  ["`"] = "console",
}

---@type table<string, { dx: integer, dy: integer, side: string, keys: string[] }>
keys.directions = {
  up = { dx = 0, dy = -1, side = "north", keys = { "up", "w", "pad_up" } },
  down = { dx = 0, dy = 1, side = "south", keys = { "down", "s", "pad_down" } },
  left = { dx = -1, dy = 0, side = "west", keys = { "left", "a", "pad_left" } },
  right = { dx = 1, dy = 0, side = "east", keys = { "right", "d", "pad_right" } },
}

---@param event tallow.Event
---@param typing boolean whether letters are text here
---@return string? what the player means by it
function keys.intent(event, typing)
  if event.kind ~= "key" then
    return nil
  end
  local name = event.name
  if event.control then
    return name == "z" and "undo" or nil
  end
  if event.alt then
    return name == "return" and "full_screen" or nil
  end
  if event.shift and name == "tab" then
    return "previous"
  end
  local intent = INTENTS[name] or not typing and LETTERS[name] or nil
  if event.repeated and not keys.directions[intent] and intent ~= "next" then
    return nil
  end
  return intent
end

---@param names string[]
---@return boolean
function keys.any_held(names)
  for i = 1, #names do
    if input.held(names[i]) then
      return true
    end
  end
  return false
end

local LONGEST_LINE = 400

---@param line string
---@param event tallow.Event
---@return string the line after the event
function keys.edit(line, event)
  if event.kind == "text" and #line < LONGEST_LINE then
    return line .. event.name
  end
  if event.kind == "key" and event.name == "backspace" then
    return (line:gsub("[^\128-\191][\128-\191]*$", ""))
  end
  return line
end

return keys

-- The page of options. Each change applies at once and is kept.

local pages = require "tallow.ui.pages"
local player = require "tallow.player"

local VOLUMES = { 0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1 }
local SPEEDS = { 0.5, 0.75, 1, 1.5, 2, 3 }
local SIZES = { 0.8, 1, 1.25, 1.5, 2 }

---@param label string
---@param name string
---@return tallow.Row
local function switch(label, name)
  local on = player.option(name)
  local function press()
    player.set_option(name, not on)
  end
  return { text = label, value = on and tr "On" or tr "Off", adjustable = true, press = press }
end

---@param label string
---@param name string
---@param steps number[]
---@return tallow.Row
local function scale(label, name, steps)
  local value, index = player.option(name), 1
  for i, step in ipairs(steps) do
    if math.abs(step - value) < math.abs(steps[index] - value) then
      index = i
    end
  end
  local function press(_, step)
    player.set_option(name, steps[math.max(index + step, 1)] or steps[1])
  end
  return {
    text = label,
    value = ("‹ %d%% ›"):format(math.floor(value * 100 + 0.5)),
    adjustable = true,
    press = press,
  }
end

---@return tallow.Row?
local function language()
  local codes, names = player.languages()
  if #codes == 1 then
    return nil
  end
  local index = 1
  for i, code in ipairs(codes) do
    if code == player.option "language" then
      index = i
    end
  end
  local function press(_, step)
    player.set_option("language", codes[(index + step - 1) % #codes + 1])
  end
  return { text = tr "Language", value = "‹ " .. names[index] .. " ›", adjustable = true, press = press }
end

pages.kinds.options = {
  width = 180,
  title = function()
    return tr "Options"
  end,
  rows = function()
    return {
      switch(tr "Full screen", "fullscreen"),
      scale(tr "Music", "music_volume", VOLUMES),
      scale(tr "Effects", "effect_volume", VOLUMES),
      switch(tr "Captions for sounds", "captions"),
      scale(tr "Text speed", "text_speed", SPEEDS),
      switch(tr "Wait for a click", "wait_for_click"),
      scale(tr "Text size", "text_size", SIZES),
      language(),
    }
  end,
}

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
    player.set_option(name, steps[index + step] or steps[index])
  end
  return {
    text = label,
    value = ("%d%%"):format(math.floor(value * 100 + 0.5)),
    adjustable = true,
    stepped = true,
    press = press,
  }
end

---@param label string
---@param name string
---@param values string[]
---@param names string[] one for each
---@return tallow.Row
local function choice(label, name, values, names)
  local index = 1
  for i, value in ipairs(values) do
    if value == player.option(name) then
      index = i
    end
  end
  local function press(_, step)
    player.set_option(name, values[(index + step - 1) % #values + 1])
  end
  return { text = label, value = names[index], adjustable = true, stepped = true, press = press }
end

pages.kinds.options = {
  width = 180,
  title = function()
    return tr "Options"
  end,
  open = function(page)
    page.text_size = player.option "text_size"
  end,
  sample = function(page)
    if page.text_size ~= player.option "text_size" then
      return tr "Text will be this size."
    end
  end,
  rows = function()
    local voiced, codes, names = player.has_voices(), player.languages()
    return pages.offered {
      switch(tr "Full screen", "fullscreen"),
      switch(tr "Whole-number scaling", "whole_scale"),
      scale(tr "Music", "music_volume", VOLUMES),
      scale(tr "Effects", "effect_volume", VOLUMES),
      voiced and scale(tr "Voices", "voice_volume", VOLUMES),
      voiced and choice(tr "Speech", "voices", { "", "voice", "text" }, { tr "Both", tr "Voice only", tr "Text only" }),
      switch(tr "Captions for sounds", "captions"),
      scale(tr "Text speed", "text_speed", SPEEDS),
      switch(tr "Wait for a click", "wait_for_click"),
      switch(tr "Letter by letter", "letter_by_letter"),
      scale(tr "Text size", "text_size", SIZES),
      #codes > 1 and choice(tr "Language", "language", codes, names),
      pages.link(tr "Controls", "help"),
    }
  end,
}

-- The interface's colours and sizes, and the styles of text made from them. A game changes any with
-- `game { theme = { accent = "#86c3d6" } }`.

local mistakes = require "tallow.mistakes"
local player = require "tallow.player"
local schema = require "tallow.schema"

local DEFAULTS = {
  ink = "#1a1423",
  shade = "#1a1423a4",
  panel = "#2a2438",
  raised = "#3d3852",
  bevel = "#54506a",
  trim = "#ad764b",
  trim_light = "#d4a468",
  trim_dark = "#603836",
  text = "#f6f0e1",
  dim = "#9491a2",
  accent = "#fbd75b",
  error = "#dc5a4a",
  right = "#49814a",
  elsewhere = "#d4a468",
  absent = "#3d3852",
  text_size = 6.5,
  speech_size = 7.5,
  title_size = 20,
  title_sprite = "torch",
}

---@type table<string, any> the fields of DEFAULTS, and `styles`
local theme = { styles = {} }

---@param size number
---@param color string
---@param more? table
---@return tallow.Style
local function style(size, color, more)
  more = more or {}
  more.size, more.color = size, theme[color]
  return more
end

local function make_styles()
  local styles, size = theme.styles, theme.text_size
  for _, color in ipairs { "text", "dim", "accent", "ink" } do
    styles[color] = style(size, color, { grow = true })
    styles[color .. "_middle"] = style(size, color, { align = "center", grow = true })
    styles[color .. "_end"] = style(size, color, { align = "end", grow = true })
    styles[color .. "_small"] = style(size - 1, color)
    styles[color .. "_key"] = style(size - 0.5, color, { align = "center", bold = true })
  end
  styles.heading = style(size + 2.5, "trim_light", { align = "center", bold = true })
  styles.title = style(theme.title_size, "accent", { align = "center", bold = true, outline = theme.trim_dark })
  styles.card = style(theme.speech_size + 1, "text", { align = "center", grow = true })
  styles.label = style(size - 1, "text", { align = "center", outline = theme.ink, grow = true })
  styles.number = style(4.5, "accent", { align = "center", outline = theme.ink })
end

---Takes up the game's own choices.
---@param game tallow.Record
function theme.choose(game)
  for field, value in pairs(DEFAULTS) do
    theme[field] = value
  end
  for field, value in pairs(game.spec.theme or {}) do
    local default, wrong = DEFAULTS[field], nil
    if default == nil then
      local hint = schema.field_hint(DEFAULTS, field)
      mistakes.note(game, "theme", ('theme has no field "%s"'):format(tostring(field)), hint)
    elseif type(default) == "number" then
      wrong = not (type(value) == "number" and value >= 3 and value <= 60) and "a size from 3 to 60"
    elseif field == "title_sprite" then
      wrong = value ~= false and not player.is_sprite(value) and "a sprite's name, or false"
    else
      wrong = not player.is_color(value) and 'a colour such as "#aa3333"'
    end
    if wrong then
      mistakes.note(game, "theme", ("theme.%s must be %s, not %s"):format(field, wrong, mistakes.describe(value)))
    elseif default then
      theme[field] = value
    end
  end
  for id, words in pairs(game.spec.endings or {}) do
    if type(id) ~= "string" or type(words) ~= "string" then
      mistakes.note(game, "endings", "each ending needs an id and a string", 'write endings = { won = "At last!" }')
    end
  end
  make_styles()
end

return theme

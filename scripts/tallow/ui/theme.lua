-- The interface's colours and sizes, and the styles of text made from them. A game changes any with
-- `game { theme = { accent = "#86c3d6" } }`.

local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local player = require "tallow.player"
local registry = require "tallow.registry"
local schema = require "tallow.schema"

require "tallow.ui.schema"

local FIELDS = schema.fields.theme

---@type table<string, any> a value for each of FIELDS, and `styles`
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
  styles.card = style(theme.speech_size + 1, "text", { align = "center", grow = true })
  styles.label = style(size - 1, "text", { align = "center", outline = theme.ink, grow = true })
  styles.name = style(size - 1.5, "text", { align = "center", grow = true })
  styles.way = style(size - 1.5, "accent", { align = "center", grow = true })
  styles.number = style(4.5, "accent", { align = "center", outline = theme.ink })
end

---Each is given a value of the right type, and says what it must be if it still will not do.
---@type table<string, fun(value: any, game: tallow.Record, shape: tallow.Shape): string|false|nil>
local checks = {
  flag = function() end,
  color = function(value)
    return not player.is_color(value) and 'a colour such as "#aa3333"'
  end,
  size = function(value)
    return not (value >= 3 and value <= 60) and "a size from 3 to 60"
  end,
  sprite = function(value)
    return value and not player.is_sprite(value) and "a sprite's name, or false"
  end,
  sound = function(value)
    return not player.is_sound(value) and "a sound's id"
  end,
  point = function(value)
    return (type(value[1]) ~= "number" or type(value[2]) ~= "number") and "a pixel of the sprite, as { x, y }"
  end,
}

function checks.choice(value, _, shape)
  for _, choice in ipairs(shape.choices) do
    if value == choice then
      return
    end
  end
  return 'one of "' .. table.concat(shape.choices, '", "') .. '"'
end

function checks.image(value, game)
  if not player.is_sprite(value) and value:find("%.") then
    return player.declare_image(value, game)
  end
  return not player.is_sprite(value) and "a sprite's name or a picture's path"
end

function checks.cursor(value, game, shape)
  if type(value) ~= "table" then
    return value and not player.is_sprite(value) and shape.expected
  end
  for name, sprite in pairs(value) do
    if not registry.verbs[name] and name ~= "default" and name ~= "exit" then
      local hint = engine.suggest(tostring(name), registry.keys(registry.verbs))
      mistakes.note(
        game,
        "theme",
        ('theme.cursor: "%s" is not a verb, "exit" or "default"'):format(tostring(name)),
        hint
      )
    elseif not player.is_sprite(sprite) then
      local message = "theme.cursor.%s must be a sprite's name, not %s"
      mistakes.note(game, "theme", message:format(name, mistakes.describe(sprite)))
    end
  end
end

---Takes up the game's own choices.
---@param game tallow.Record
function theme.choose(game)
  for field, shape in pairs(FIELDS) do
    theme[field] = shape.default
  end
  for field, value in pairs(game.spec.theme or {}) do
    local shape = FIELDS[field]
    local wrong = shape
      and (not engine.fits(shape, value) and shape.expected or checks[shape.takes](value, game, shape))
    if not shape then
      mistakes.note(
        game,
        "theme",
        ('theme has no field "%s"'):format(tostring(field)),
        schema.field_hint(FIELDS, field)
      )
    elseif wrong then
      mistakes.note(game, "theme", ("theme.%s must be %s, not %s"):format(field, wrong, mistakes.describe(value)))
    else
      theme[field] = value
    end
  end
  make_styles()
end

return theme

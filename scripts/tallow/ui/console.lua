-- An author's Lua prompt on the live game. An expression shows its value; anything that changes the
-- game runs as an action, which can be undone.

local keys = require "tallow.ui.keys"
local player = require "tallow.player"
local theme = require "tallow.ui.theme"

---@class tallow.Console
---@field open boolean
---@field line string
---@field output string[]
---@field history string[]
---@field recalled? integer

local console = {}

local styles = theme.styles

local HEIGHT, KEPT = 70, 50

---@param lines string[]
---@param line string
local function remember(lines, line)
  lines[#lines + 1] = line
  if #lines > KEPT then
    table.remove(lines, 1)
  end
end

---@param view tallow.View
function console.toggle(view)
  view.console = view.console or { open = false, line = "", output = {}, history = {} }
  view.console.open = not view.console.open
end

---@param state tallow.Console
function console.draw(state)
  local width = draw.size()
  draw.box(0, 0, width, HEIGHT, "#1a1423e8")
  draw.box(0, HEIGHT, width, 1, theme.trim)
  draw.area("console", 0, 0, width, HEIGHT)
  local bottom = HEIGHT - 1
  for i = #state.output + 1, 1, -1 do
    local line = state.output[i] or ("> " .. state.line .. "_")
    local style = not state.output[i] and styles.accent_small
      or line:find("^> ") and styles.dim_small
      or styles.text_small
    local _, height = draw.measure(line, style, width - 6, HEIGHT - 12)
    bottom = bottom - height
    if bottom < 0 then
      break
    end
    draw.text(line, 3, bottom, style, width - 6, height)
  end
end

---@param state tallow.Console
---@param event tallow.Event
---@param intent? string
function console.input(state, event, intent)
  if intent == "cancel" or event.kind == "key" and event.name == "`" then
    state.open = false
  elseif intent == "confirm" and state.line ~= "" then
    remember(state.history, state.line)
    remember(state.output, "> " .. state.line)
    local result = player.evaluate(state.line)
    if result then
      remember(state.output, result)
    end
    state.line, state.recalled = "", nil
  elseif intent == "up" or intent == "down" then
    local after_last = #state.history + 1
    state.recalled = math.min(math.max((state.recalled or after_last) + (intent == "up" and -1 or 1), 1), after_last)
    state.line = state.history[state.recalled] or ""
  elseif event.name ~= "`" then
    state.line = keys.edit(state.line, event)
  end
end

return console

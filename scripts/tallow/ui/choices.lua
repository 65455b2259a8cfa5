-- The menu of a conversation or of `choose`, at the bottom of the screen.

local list = require "tallow.ui.list"
local player = require "tallow.player"

local choices = {}

local TALLEST, PADDING = 92, 3

---@return tallow.Row[]
local function rows()
  local found, asked = {}, player.asked()
  for i, words in ipairs(player.choices()) do
    found[i] = {
      text = i .. ". " .. words,
      number = i,
      dim = asked[i],
      press = function()
        player.choose(i)
      end,
    }
  end
  return found
end

---A menu that comes back, as a conversation's does after each reply, is where it was left.
---@param view tallow.View
---@return tallow.ListState
local function state_of(view)
  local menu, all = player.menu(), view.choices or {}
  local state = all[menu] or { chosen = 1 }
  if all.open ~= menu then
    list.open(state, math.min(state.chosen, #player.choices()))
  end
  view.choices, all[menu], all.open = all, state, menu
  return state
end

---@param view tallow.View
function choices.draw(view)
  local state = state_of(view)
  local width, height = draw.size()
  local options, w = rows(), width - 2 * PADDING
  local h = list.height(options, w, TALLEST)
  local top = math.min(height - h - 2 * PADDING, player.world_height())
  draw.panel(0, top, width, height - top)
  list.draw(state, options, PADDING, top + PADDING, w, h)
end

---@param view tallow.View
---@param event tallow.Event
---@param intent? string
function choices.input(view, event, intent)
  local options, state = rows(), state_of(view)
  local row = event.kind == "key" and not event.repeated and options[tonumber(event.name)]
    or list.input(state, options, event, intent)
  if not row or not row.press then
    return
  end
  state.chosen, view.choices.open = row.number, nil
  play_sound "click"
  row.press(view, 1)
end

return choices

-- Teaches a new player to look, to have everything named and to ask for a hint, each once.

local keys = require "tallow.ui.keys"
local player = require "tallow.player"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

local tips = {}

local WAIT_TICKS, SHOWN_TICKS = 120, 420

local ORDER = { "look", "reveal", "hint" }

---@param view tallow.View
---@param id string
---@return string
local function words(view, id)
  local _, _, _, touching = input.pointer()
  local key = not touching and keys.first(id, view.device or "key")
  if id == "hint" then
    return key and tr("Stuck? Press {key} for a hint.", { key = key }) or tr "Stuck? The pause menu has hints."
  elseif id == "reveal" then
    return key and tr("Hold {key} to see what is here.", { key = key })
      or tr "Press and hold the floor to see what is here."
  elseif touching then
    return tr "Press and hold anything to look at it."
  end
  return view.device == "pad" and key and tr("Press {key} to look at what is chosen.", { key = key })
    or tr "Right-click anything to look at it."
end

---Notes that the player knows a control, so that it is never taught again.
---@param view tallow.View
---@param id? string
function tips.learnt(view, id)
  if view.tip and (id == "look" or id == "reveal" or id == "hint") and not player.recall("taught." .. id) then
    player.remember { ["taught." .. id] = "yes" }
  end
  if view.tip and view.tip.id == id then
    tips.begin(view)
  end
end

---Turns to the first tip that is still to be taught.
---@param view tallow.View
function tips.begin(view)
  view.tip = nil
  for _, id in ipairs(ORDER) do
    if not player.recall("taught." .. id) and (id ~= "hint" or player.has_hints()) then
      view.tip = { id = id, ticks = 0 }
      return
    end
  end
end

---Called for each tick in which the player is free to act.
---@param view tallow.View
function tips.update(view)
  local tip = view.tip --[[@as table]]
  tip.ticks = tip.ticks + 1
  if tip.ticks == WAIT_TICKS then
    player.redraw()
  elseif tip.ticks > WAIT_TICKS + SHOWN_TICKS then
    tips.learnt(view, tip.id)
  end
end

---@param view tallow.View
function tips.draw(view)
  if not view.tip or view.tip.ticks < WAIT_TICKS then
    return
  end
  local width, shown = draw.size(), words(view, view.tip.id)
  local w, h = draw.measure(shown, theme.styles.text_middle, width - 60)
  widgets.plate(math.floor((width - w) / 2) - 5, 3, math.ceil(w) + 10, math.ceil(h) + 4, theme.trim)
  draw.text(shown, 30, 5, theme.styles.text_middle, width - 60)
end

return tips

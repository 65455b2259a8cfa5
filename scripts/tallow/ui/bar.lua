-- The strip under the world: the sentence line, the verbs and what is carried.

local aim = require "tallow.ui.aim"
local engine = require "tallow.engine"
local player = require "tallow.player"
local registry = require "tallow.registry"
local text = require "tallow.text"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

local bar = {}

local box, styles = draw.box, theme.styles

local SLOT, ARROWS, MENU, FEWEST_SLOTS = 19, 8, 11, 3
local NARROWEST_VERBS, VERB_PADDING = 120, 7

---@param view tallow.View
---@param top number
---@param room number the most that they may take
---@return number their width
local function draw_verbs(view, top, room)
  local verbs, total = registry.verb_list, 0
  for i = 1, #verbs do
    total = total + draw.measure(text.name(verbs[i]), styles.text_key) + VERB_PADDING
  end
  local width = math.floor(math.min(math.max(total, NARROWEST_VERBS), room))
  local chosen, used, left = view.item and "use" or view.verb or "walk", 0, 2
  for i = 1, #verbs do
    local id, name = verbs[i].id, text.name(verbs[i])
    used = used + draw.measure(name, styles.text_key) + VERB_PADDING
    local w = 2 + math.floor(used / total * width + 0.5) - left
    local focused = draw.area("verb:" .. id, left, top + 9, w, 11)
    widgets.rounded(
      left,
      top + 10,
      w - 1,
      9,
      id == chosen and theme.trim_light or focused and theme.bevel or theme.raised
    )
    local style = id == chosen and styles.ink_key or focused and styles.accent_key or styles.text_key
    draw.text(name, left, top + 10, style, w - 1, 9)
    left = left + w
  end
  return width
end

---@param id string
---@param x number
---@param y number
---@param dx integer
---@param possible boolean
local function draw_scroller(id, x, y, dx, possible)
  local focused = draw.area(id, x, y, ARROWS, 9)
  widgets.arrow(x + 3 + dx, y + 4, dx, 0, not possible and theme.raised or focused and theme.accent or theme.trim_light)
end

---view.scroll counts the items hidden at the right, so that the newest shows by default.
---@param view tallow.View
---@param top number
---@param left number
---@param right number
---@param aimed? string
local function draw_inventory(view, top, left, right, aimed)
  local held = engine.inventory()
  local slots = math.floor((right - left - ARROWS) / SLOT)
  local hidden = math.max(#held - slots, 0)
  local scroll = #held > (view.carried or 0) and 0 or math.min(math.max(view.scroll or 0, 0), hidden)
  for i = 1, #held do
    if held[i] == aimed then
      scroll = math.min(math.max(scroll, #held - i - slots + 1), #held - i)
    end
  end
  view.scroll, view.carried = scroll, #held
  left = right - ARROWS - slots * SLOT
  for slot = 1, slots do
    local key, x = held[hidden - scroll + slot], left + (slot - 1) * SLOT
    local lit = key and (key == view.item and theme.accent or key == aimed and theme.dim)
    widgets.rounded(x, top + 2, 18, 17, lit or theme.ink)
    if key then
      box(x + 1, top + 3, 16, 15, theme.raised)
      draw.area("item:" .. key, x, top + 1, SLOT, 19)
      local sprite = player.sprite_of(key)
      if sprite then
        draw.sprite(sprite, x + 1, top + 2, 16, 16)
      end
    end
  end
  if hidden == 0 then
    return
  end
  draw_scroller("earlier", right - ARROWS, top + 1, -1, scroll < hidden)
  draw_scroller("later", right - ARROWS, top + 10, 1, scroll > 0)
end

---@param view tallow.View
---@param aimed? string the key of the object pointed at
---@param free boolean whether the player can act
function bar.draw(view, aimed, free)
  local width, height = draw.size()
  local top = player.world_height()
  box(0, top, width, height - top, theme.panel)
  box(0, top, width, 1, theme.trim)
  local verbs = draw_verbs(view, top, width - FEWEST_SLOTS * SLOT - ARROWS - MENU - 4)
  draw_inventory(view, top, verbs + 4, width - MENU, aimed)

  local color = draw.area("menu", width - MENU, top + 1, MENU, 19) and theme.accent or theme.dim
  for line = 0, 2 do
    box(width - MENU + 1, top + 7 + 3 * line, 7, 1, color)
  end
  if not free then
    return box(0, top + 1, width - MENU, height - top, "#1a142360")
  end
  local sentence, style = aim.sentence(view, aimed), aimed and styles.text or styles.dim
  local undecided = not view.verb and not view.item and (sentence == "" or aimed == view.doing_to)
  if view.doing and undecided and player.walking() then
    sentence, style = view.doing or "", styles.accent
  end
  draw.text(sentence, 3, top + 1, style, verbs - 2, 9)
end

---Takes the bar's place in a cutscene.
function bar.draw_skip()
  local width, top = draw.size(), player.world_height()
  local focused = draw.area("skip", width - 50, top + 4, 50, 16)
  draw.text(tr "Skip (Esc)", width - 64, top + 8, focused and styles.accent_end or styles.dim_end, 60, 9)
end

---@param view tallow.View
---@param id string an area of the bar
function bar.press(view, id)
  local verb = id:match("^verb:(.*)")
  if verb then
    aim.choose_verb(view, verb)
  end
  if id == "earlier" or id == "later" then
    view.scroll = view.scroll + (id == "earlier" and 1 or -1)
  end
end

return bar

-- The strip under the world: the sentence line, the verbs and what is carried. It uses only what any
-- game can, so a copy of it can start a game's own `overlay "bar"`.

local bar = {}

local box, theme, floor = draw.box, interface.theme, math.floor

local SLOT, ARROWS, MENU, FEWEST_SLOTS = 19, 8, 11, 3
local NARROWEST_VERBS, VERB_PADDING = 120, 7

---Fills a box but for its four corner pixels.
local function rounded(x, y, w, h, color)
  box(x + 1, y, w - 2, h, color)
  box(x, y + 1, 1, h - 2, color)
  box(x + w - 1, y + 1, 1, h - 2, color)
end

---@param status tallow.Status
---@param room number the most that they may take
---@return number their width
local function draw_verbs(status, room)
  local verbs, widths, total, top = interface.verbs(), {}, 0, status.top
  local style = { size = theme "text_size" - 0.5, align = "center", bold = true }
  for i, verb in ipairs(verbs) do
    widths[i] = draw.measure(verb.name, style) + VERB_PADDING
    total = total + widths[i]
  end
  local _, _, _, touching = input.pointer()
  local width, used, left = floor(math.min(math.max(total, NARROWEST_VERBS), room)), 0, 2
  for i, verb in ipairs(verbs) do
    used = used + widths[i]
    local id, chosen, w = "verb:" .. verb.id, verb.id == status.verb, 2 + floor(used / total * width + 0.5) - left
    local focused = draw.area(id, left, touching and top or top + 9, w, touching and 20 or 11)
    if theme "button_sprite" then
      draw.button(id, verb.name, left, top + 10, w - 1, 9, chosen)
    else
      rounded(left, top + 10, w - 1, 9, theme(chosen and "trim_light" or focused and "bevel" or "raised"))
      style.color = theme(chosen and "ink" or focused and "accent" or "text")
      draw.text(verb.name, left, top + 10, style, w - 1, 9)
    end
    left = left + w
  end
  return width
end

local function draw_scroller(id, x, y, dx, possible)
  local focused = draw.area(id, x, y, ARROWS, 9)
  for i = 0, 2 do
    box(
      x + 3 + dx - dx * i,
      y + 4 - i,
      1,
      2 * i + 1,
      theme(not possible and "raised" or focused and "accent" or "trim_light")
    )
  end
end

---@param item tallow.Entry?
---@param status tallow.Status
local function draw_slot(item, status, x, y)
  local id = item and item.id
  local lit = id and ((id == status.item or id == status.gained) and "accent" or id == status.target and "dim")
  local skin = theme "slot_sprite"
  if lit or not skin then
    rounded(x, y, 18, 17, theme(lit or "ink"))
  end
  if skin then
    local inset = lit and 1 or 0
    draw.frame(skin, x + inset, y + inset, 18 - 2 * inset, 17 - 2 * inset)
  elseif item then
    box(x + 1, y + 1, 16, 15, theme "raised")
  end
  if item then
    draw.area("item:" .. id, x, y - 1, SLOT, 19)
  end
  if item and item.sprite then
    draw.sprite(item.sprite, x + 1, y, 16, 16)
  end
end

---view.scroll counts the items hidden at the right, so that the newest shows by default.
---@param view table
---@param status tallow.Status
local function draw_inventory(view, status, left, right)
  local held, top = interface.items(), status.top
  local slots = floor((right - left - ARROWS) / SLOT)
  local hidden = math.max(#held - slots, 0)
  local scroll = #held > (view.carried or 0) and 0 or math.min(math.max(view.scroll or 0, 0), hidden)
  for i = 1, #held do
    if held[i].id == status.target then
      scroll = math.min(math.max(scroll, #held - i - slots + 1), #held - i)
    end
  end
  view.scroll, view.carried = scroll, #held
  left = right - ARROWS - slots * SLOT
  for slot = 1, slots do
    draw_slot(held[hidden - scroll + slot], status, left + (slot - 1) * SLOT, top + 2)
  end
  if hidden > 0 then
    draw_scroller("earlier", right - ARROWS, top + 1, -1, scroll < hidden)
    draw_scroller("later", right - ARROWS, top + 10, 1, scroll > 0)
  end
end

---@param view table
function bar.draw(_, view)
  local status, width, height = interface.status(), draw.size()
  local top, right = status.top, width - MENU
  if theme "bar_sprite" then
    draw.frame(theme "bar_sprite", 0, top, width, height - top)
  else
    box(0, top, width, height - top, theme "panel")
    box(0, top, width, 1, theme "trim")
  end
  local verbs = draw_verbs(status, right - FEWEST_SLOTS * SLOT - ARROWS - 4)
  if status.next_hero then
    right = right - SLOT
    rounded(right, top + 2, 18, 17, theme(draw.area("control:switch", right, top + 1, SLOT, 19) and "accent" or "trim"))
    box(right + 1, top + 3, 16, 15, theme "raised")
    if status.next_hero.sprite then
      draw.sprite(status.next_hero.sprite, right + 1, top + 3, 16, 15)
    end
  end
  draw_inventory(view, status, verbs + 4, right)

  local color = theme(draw.area("control:pause", width - MENU, top + 1, MENU, 19) and "accent" or "dim")
  for line = 0, 2 do
    box(width - MENU + 1, top + 7 + 3 * line, 7, 1, color)
  end
  if not status.free then
    return box(0, top + 1, width - MENU, height - top, "#1a142360")
  end
  color = theme(status.underway and "accent" or status.target and "text" or "dim")
  draw.text(status.sentence, 3, top + 1, { size = theme "text_size", color = color, grow = true }, verbs - 2, 9)
end

---@param view table
---@param event tallow.Event
function bar.input(_, view, event)
  local name = event.name
  if event.kind == "wheel" or event.kind == "press" and (name == "earlier" or name == "later") then
    view.scroll = (view.scroll or 0) + ((name == "up" or name == "earlier") and 1 or -1)
  end
end

return bar

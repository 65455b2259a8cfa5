-- What takes the bar's place in one-click play: a bag whose contents slide in, and a button to pause.
-- Like the bar, it uses only what any game can.

local tray = {}

local box, theme, floor = draw.box, interface.theme, math.floor

local SLOT, ARROW, SLIDE_TICKS = 20, 10, 8

---A square with a sprite in it, which can be pressed.
---@return boolean focused
local function slot(id, sprite, x, y, lit)
  local focused, skin = draw.area(id, x, y, SLOT, SLOT + 1), theme "slot_sprite"
  local edge = theme(lit and "accent" or focused and "trim_light" or "trim_dark")
  if lit or focused or not skin then
    box(x + 1, y, SLOT - 3, SLOT - 1, edge)
    box(x, y + 1, SLOT - 1, SLOT - 3, edge)
  end
  if skin then
    draw.frame(skin, x + 1, y + 1, SLOT - 3, SLOT - 3)
  else
    box(x + 1, y + 1, SLOT - 3, SLOT - 3, theme "panel")
  end
  if sprite then
    draw.sprite(sprite, x + 1.5, y + 1.5, 16, 16)
  end
  return focused
end

---@param view table
---@param open boolean
---@return number how far in the items are, from 0 to 1
local function slide(view, open)
  if open ~= (view.open == true) then
    view.open, view.since = open, draw.ticks()
  end
  local done = view.since and math.min((draw.ticks() - view.since) / SLIDE_TICKS, 1) or 1
  if done == 1 then
    view.since = nil
  end
  return open and done or 1 - done
end

local function draw_scroller(id, x, y, dx)
  local color = theme(draw.area(id, x, y, ARROW, SLOT + 1) and "accent" or "trim_light")
  box(x, y + 1, ARROW - 1, SLOT - 3, theme "panel")
  for i = 0, 2 do
    box(x + 4 + dx - dx * i, y + 9 - i, 1, 2 * i + 1, color)
  end
end

---view.skipped counts the items hidden at the left.
---@param view table
---@param status tallow.Status
---@param items tallow.Entry[]
local function draw_items(view, status, items, left, right, y)
  local slots = floor((right - left) / SLOT)
  local scrolls = #items > slots
  slots = scrolls and floor((right - left - 2 * ARROW) / SLOT) or #items
  local skipped = math.max(math.min(view.skipped or 0, #items - slots), 0)
  for i, item in ipairs(items) do
    if item.id == (status.target or status.gained) then
      skipped = math.min(math.max(skipped, i - slots), i - 1)
    end
  end
  view.skipped = skipped
  if scrolls then
    draw_scroller("earlier", left, y, -1)
    left = left + ARROW
    draw_scroller("later", left + slots * SLOT, y, 1)
  end
  for i = 1, slots do
    local item = items[skipped + i]
    local lit = item.id == status.item or item.id == status.gained or item.id == status.target
    slot("item:" .. item.id, item.sprite, left + (i - 1) * SLOT, y, lit)
  end
end

---@param view table
function tray.draw(_, view)
  local status, items, width, height = interface.status(), interface.items(), draw.size()
  local y, right, focus = floor(height) - SLOT - 1, floor(width) - SLOT - 1, input.focus() or ""
  local color = theme(slot("control:pause", nil, right, y) and "accent" or "dim")
  for line = 0, 2 do
    box(right + 5, y + 6 + 3 * line, 9, 1, color)
  end
  if status.next_hero then
    right = right - SLOT
    slot("control:switch", status.next_hero.sprite, right, y)
  end
  local bag, wanted, carried =
    "icon_bag", view.pinned or focus == "bag" or focus == "earlier" or focus == "later", false
  for _, item in ipairs(items) do
    bag, carried = item.id == status.item and item.sprite or bag, carried or item.id == status.target
  end
  if #items > 0 then
    slot("bag", bag, 2, y, status.item ~= nil)
    local shown = slide(view, status.free and (wanted or carried) or status.gained ~= nil)
    if shown > 0 then
      draw_items(view, status, items, 2 + SLOT, right, y + floor((1 - shown) ^ 2 * (SLOT + 1)))
    end
  end
  if carried or focus == "control:switch" or status.verb and not status.target then
    local style = {
      size = theme "text_size",
      color = theme "text",
      outline = theme "ink",
      align = focus == "control:switch" and "end" or "start",
      grow = true,
    }
    draw.text(status.sentence, 4, y - 11, style, width - 8, 11)
  end
end

---@param view table
---@param event tallow.Event
function tray.input(_, view, event)
  local name = event.name
  if event.kind == "wheel" or event.kind == "press" and (name == "earlier" or name == "later") then
    view.skipped = (view.skipped or 0) + ((name == "up" or name == "earlier") and -1 or 1)
  elseif event.kind == "press" and name == "bag" then
    view.pinned = not view.pinned
  elseif event.kind == "click" and not input.focus() then
    view.pinned = false
  end
end

return tray

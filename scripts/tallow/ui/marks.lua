-- What is drawn over the world to help the player aim: the tile cursor, and the names of things and ways out.

local aim = require "tallow.ui.aim"
local engine = require "tallow.engine"
local keys = require "tallow.ui.keys"
local player = require "tallow.player"
local settings = require "tallow.ui.settings"
local speech_place = require "tallow.ui.speech_place"
local stack = require "tallow.ui.stack"
local text = require "tallow.text"
local theme = require "tallow.ui.theme"
local travel = require "tallow.travel"
local widgets = require "tallow.ui.widgets"

local marks = {}

local styles = theme.styles

local LABEL_WIDTH, CROWDED_WIDTH = 120, 56
-- The room that the bag and the pause button take in one-click play.
local CORNER = 22

local function draw_cursor()
  local x, y, side = aim.tile()
  if not x or not y or not engine.free(engine.here(), x, y) then
    return
  end
  local left, top, size, hidden = player.tile_box(x, y)
  if hidden then
    return
  end
  player.on_floor(true)
  widgets.brackets(left, top, size, size, theme.accent)
  for _, direction in pairs(keys.directions) do
    if side and direction.side == side then
      local dx, dy = direction.dx, direction.dy
      widgets.arrow(left + size / 2 + dx * 2, top + size / 2 + dy * 2, dx, dy, theme.accent)
    end
  end
  player.on_floor(false)
end

---Names what is pointed at. With default verbs a way out says where it leads, and with no bar the whole sentence shows.
---@param view tallow.View
---@param placed number[]
local function draw_label(view, placed)
  local key, x, y = view.aimed, input.pointer()
  local w, h = 0, 18
  local room = settings.default_verbs and aim.destination(key)
  if key then
    x, y, w, h = player.box(key)
  else
    y = y - 4
  end
  if not x or not key and not room then
    return
  end
  local words = (settings.one_click or not key) and view.sentence or aim.name(key --[[@as string]])
  if key and room and not settings.one_click then
    words = words .. "\n› " .. text.name(room)
  end
  local width, height = draw.measure(words, styles.label, LABEL_WIDTH)
  local left, top = stack.place(placed, x + w / 2, y, y + h, width, height)
  draw.text(words, left + (width - LABEL_WIDTH) / 2, top, styles.label, LABEL_WIDTH)
end

---@param side string
---@return number? x, number? y the middle of the way out by that side, or the nearest place on screen
local function edge_place(side)
  local room, open = engine.here(), {}
  local columns, rows = engine.size(room)
  local width, height, upright = draw.size(), player.world_height(), side == "east" or side == "west"
  for i = 1, upright and rows or columns do
    local x, y = side == "east" and columns or upright and 1 or i, side == "south" and rows or upright and i or 1
    local left, top, size, hidden = player.tile_box(x, y)
    if not hidden and engine.free(room, x, y) then
      open[#open + 1] = { left + size / 2, top + size / 2 }
    end
  end
  local middle = open[math.ceil(#open / 2)]
  if middle then
    return math.min(math.max(middle[1], 0), width), math.min(math.max(middle[2], 0), height)
  end
end

---Names everything in sight and every edge, each on a plate of its own with a line to its owner.
---@param placed number[]
local function draw_names(placed)
  local labels = {}
  for corner = 0, settings.one_click and 1 or -1 do
    stack.reserve(placed, corner * (draw.size() - CORNER), player.world_height() - CORNER, CORNER, CORNER)
  end
  for _, intent in ipairs { "up", "down", "left", "right" } do
    local side = keys.directions[intent].side --[[@as string]]
    local room, x, y = travel.beyond(side), nil, nil
    if room then
      x, y = edge_place(side)
    end
    if room and x then
      local name = keys.label(intent) .. " " .. text.name(room)
      labels[#labels + 1] = { words = name, x = x, y = y, style = styles.way }
    end
  end
  for _, key in ipairs((player.objects())) do
    local x, y, w, h = player.box(key)
    local style = aim.destination(key) and styles.way or styles.name
    labels[#labels + 1] = { words = aim.name(key), x = x + w / 2, y = y + h / 2, style = style }
  end
  for _, label in ipairs(labels) do
    stack.reserve(placed, label.x - 1, label.y - 1, 2, 2)
  end
  for _, label in ipairs(labels) do
    local w, h = draw.measure(label.words, label.style, CROWDED_WIDTH)
    label.w, label.h = w + 3, h
    label.left, label.top = stack.place_near(placed, label.x, label.y, label.w, h)
    local x, y = label.x - 0.25, label.y - 0.25
    if label.left then
      local to_x = math.min(math.max(x, label.left), label.left + label.w)
      local to_y = math.min(math.max(y, label.top), label.top + h)
      draw.box(x, math.min(y, to_y), 0.5, math.abs(to_y - y) + 0.5, label.style.color)
      draw.box(math.min(x, to_x), to_y, math.abs(to_x - x), 0.5, label.style.color)
    end
    draw.box(label.x - 1, label.y - 1, 2, 2, label.style.color)
  end
  for _, label in ipairs(labels) do
    if label.left then
      draw.box(label.left, label.top, label.w, label.h, theme.panel)
      draw.text(label.words, label.left + (label.w - CROWDED_WIDTH) / 2, label.top, label.style, CROWDED_WIDTH)
    end
  end
end

---@param view tallow.View
---@param placed number[] the boxes of the lines on screen
---@return boolean whether it names everything
function marks.draw(view, placed)
  local aimed, _, _, pointing, touching = view.aimed, input.pointer()
  local naming = keys.held "reveal" or touching and input.held "mouse_right" and not aimed
  if naming then
    draw_names(placed)
  else
    draw_label(view, placed)
  end
  if not aimed then
    draw_cursor()
  elseif not pointing and not engine.held(aimed) then
    local x, y, w, h = player.box(aimed)
    widgets.brackets(x - 1, y - 1, w + 2, h + 2, theme.accent)
  end
  return naming
end

---A way to the pause menu while the bar is out of sight.
function marks.draw_pause()
  local _, _, pointing = input.pointer()
  local left = math.floor((draw.size())) - 17
  local focused = pointing and draw.area("control:pause", left, 0, 17, 16) -- the keys have their own way there
  widgets.plate(left + 2, 2, 13, 12, focused and theme.accent or theme.trim_dark)
  for line = 0, 2 do
    draw.box(left + 5, 5 + 2.5 * line, 7, 1, focused and theme.accent or theme.dim)
  end
end

---Takes the bar's place in a cutscene.
---@param placed number[] the boxes of speech, to which it gives way
function marks.draw_skip(placed)
  local width, height = draw.size()
  if speech_place.covered(placed, width - 50, height - 12, 50, 12) > 0 then
    return
  end
  local _, _, _, touching = input.pointer()
  local focused = draw.area("control:cancel", width - 50, height - 16, 50, 16)
  local style = { size = theme.text_size, color = focused and theme.accent or theme.dim, align = "end", grow = true }
  style.outline = settings.one_click and theme.ink or nil
  draw.text(touching and tr "Skip" or tr "Skip (Esc)", width - 64, height - 12, style, 60, 9)
end

return marks

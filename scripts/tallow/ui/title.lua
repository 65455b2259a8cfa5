-- The face of the title screen, the endings and the credits. It uses only what any game's screen can,
-- so a copy of it can start a game's own `title_screen`.

local title = {}

local box, theme, floor = draw.box, interface.theme, math.floor

local ROW, FINGER_ROW, MARGIN = 12, 18, 12
local ROLL_REST_TICKS, ROLL_TICKS_PER_UNIT = 150, 5

---@param color string
---@param opacity number from 0 to 1
---@return string the colour as it is, unless it is written "#rrggbb"
local function faded(color, opacity)
  return #color == 7 and ("%s%02x"):format(color, floor(opacity * 255)) or color
end

---A wall that darkens towards its foot, in a frame.
local function draw_backdrop(width, height)
  box(0, 0, width, height, theme "panel")
  local course, mortar = 10, faded(theme "ink", 0.3)
  for row = 0, height / course do
    local y = row * course
    box(0, y, width, 1, mortar)
    for x = (width / 2 + row % 2 * 12) % 24, width, 24 do
      box(floor(x), y + 1, 1, course - 1, mortar)
    end
    box(0, y, width, course, faded(theme "ink", math.min(0.1 + y / height, 1)))
  end
  for _, ring in ipairs { { 0, 3, "ink" }, { 3, 1, "trim" }, { 4, 1, "ink" }, { 5, 1, "trim_dark" } } do
    local inset, thick, color = ring[1], ring[2], theme(ring[3])
    for far = 0, 1 do
      box(inset, inset + far * (height - 2 * inset - thick), width - 2 * inset, thick, color)
      box(inset + far * (width - 2 * inset - thick), inset, thick, height - 2 * inset, color)
    end
  end
  for corner = 0, 3 do
    local x, y = 2 + corner % 2 * (width - 9), 2 + floor(corner / 2) * (height - 9)
    box(x, y, 5, 5, theme "trim_light")
    box(x + 1, y + 1, 3, 3, theme "trim_dark")
  end
end

---Fills the screen with a picture, and cuts off what overhangs.
local function draw_picture(sprite, width, height)
  local w, h = draw.sprite_size(sprite)
  local scale = math.max(width / w, height / h)
  box(0, 0, width, height, theme "ink")
  draw.sprite(sprite, (width - w * scale) / 2, (height - h * scale) / 2, w * scale, h * scale)
end

---Large words between two ornaments, over a rule. Over a picture there are only the words.
local function draw_heading(words, top, h, plain)
  local width = draw.size()
  local style =
    { size = theme "title_size", color = theme "accent", outline = theme "trim_dark", bold = true, align = "center" }
  local w, sprite, middle = draw.text(words, 38, top, style, width - 76, h), theme "title_sprite", floor(width / 2)
  if plain then
    return
  elseif sprite then
    local y = floor(top + h / 2) - 9
    draw.sprite(sprite, floor((width - w) / 2) - 24, y, 16, 16, "", draw.ticks())
    draw.sprite(sprite, floor((width + w) / 2) + 8, y, 16, 16, "", draw.ticks() + 13)
  end
  box(middle - 50, top + h + 2, 44, 1, theme "trim_dark")
  box(middle + 7, top + h + 2, 44, 1, theme "trim_dark")
  for i = -2, 2 do
    box(middle - 2 + math.abs(i), top + h + 2 + i, 5 - 2 * math.abs(i), 1, theme "trim_light")
  end
end

---Credits that do not fit between top and bottom roll, again and again.
---@param lines tallow.CreditLine[]
---@param view table
local function draw_credits(lines, view, top, bottom)
  local width, heights, total = draw.size(), {}, 0
  local style = { size = theme "text_size", align = "center", grow = true }
  for i, line in ipairs(lines) do
    style.bold = line.heading
    heights[i] = line.text == "" and 5 or select(2, draw.measure(line.text, style, width - 4 * MARGIN))
    total = total + heights[i]
  end
  local y, rolls = (top + bottom - total) / 2, total > bottom - top
  if rolls then
    view.since = view.since or draw.ticks()
    local rolled = math.max(draw.ticks() - view.since - ROLL_REST_TICKS, 0) / ROLL_TICKS_PER_UNIT
    y = bottom - (rolled + bottom - top - 4) % (total + bottom - top)
  end
  for i, line in ipairs(lines) do
    local inside = rolls and math.min(y - top, bottom - y - heights[i]) / 4 or 1
    if inside > 0 and line.text ~= "" then
      style.bold, style.color = line.heading, faded(theme(line.heading and "trim_light" or "text"), math.min(inside, 1))
      draw.text(line.text, 2 * MARGIN, y, style, width - 4 * MARGIN)
    end
    y = y + heights[i]
  end
end

---@param choices tallow.Entry[]
local function draw_column(choices, top, bottom)
  local width = draw.size()
  local pitch = math.min(floor((bottom - top) / #choices), ROW + 3)
  local y = floor((top + bottom - pitch * #choices) / 2)
  for i, choice in ipairs(choices) do
    draw.button(choice.id, choice.name, floor(width / 2) - 42, y + (i - 1) * pitch, 84, pitch - 2)
  end
end

---@param choices tallow.Entry[]
local function draw_row(choices, y, h)
  local width, widths, total = draw.size(), {}, 0
  for i, choice in ipairs(choices) do
    widths[i] = math.max(draw.measure(choice.name, { size = theme "text_size", bold = true }) + 10, 40)
    total = total + widths[i]
  end
  local shrink = math.min((width - 2 * MARGIN) / total, 1)
  local x = (width - total * shrink) / 2 + 1
  for i, choice in ipairs(choices) do
    draw.button(choice.id, choice.name, floor(x), y, floor(widths[i] * shrink) - 2, h)
    x = x + widths[i] * shrink
  end
end

---@param board tallow.TitleBoard
---@param view table
function title.draw(board, view)
  local width, height = draw.size()
  local _, _, pointing, touching = input.pointer()
  if not pointing and not input.focus() then
    input.focus(board.choices[1].id)
  end
  local picture, button = board.kind == "title" and theme "title_image", touching and FINGER_ROW or ROW + 1
  local foot = floor(height) - button - MARGIN
  if picture then
    draw_picture(picture, width, height)
    if theme "title_text" then
      draw_heading(board.title, MARGIN, 44, true)
    end
    return draw_row(board.choices, foot + 5, button)
  end
  if board.kind ~= "title" and theme "ending_image" then
    draw_picture(theme "ending_image", width, height)
    box(0, 0, width, height, faded(theme "ink", 0.72))
  else
    draw_backdrop(width, height)
  end
  local column = board.kind == "title" and not touching
  local crowded = board.credits and board.kind ~= "title" or column and #board.choices > 5
  local top, h =
    crowded and 9 or floor(height * (column and 0.1 or 0.2)), crowded and board.kind ~= "title" and 28 or 42
  draw_heading(board.title, top, h)
  top = top + h + 9
  if column then
    return draw_column(board.choices, top, height - MARGIN)
  elseif board.text then
    local style = { size = theme "speech_size", color = theme "text", align = "center", grow = true }
    local _, tall = draw.measure(board.text, style, 190, (foot - top) / (crowded and 3 or 1) - 4)
    draw.text(board.text, (width - 190) / 2, crowded and top or top + 4, style, 190, tall)
    top = top + tall + 4
  end
  if crowded then
    draw_credits(board.credits, view, top, foot - 3)
  end
  draw_row(board.choices, foot, button)
end

---@param event tallow.Event
---@return string? outcome
function title.input(_, _, event)
  return event.kind == "press" and event.name or nil
end

return title

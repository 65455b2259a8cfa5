-- A column of rows that scrolls, for the pointer, the keys and a gamepad alike.

local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

---@class tallow.Row
---@field text string
---@field value? string shown at the far side
---@field note? string a smaller second line
---@field picture? fun(x: number, y: number, w: number, h: number)
---@field press? fun(view: tallow.View, step: integer) step is -1 for the left key, else 1
---@field number? integer its place among a menu's options
---@field adjustable? boolean whether left and right press it too
---@field dim? boolean its text is less important
---@field stepped? boolean its value stands between two arrows, which press it down and up

---@class tallow.ListState
---@field first? integer the top row
---@field show? integer a row to bring into sight
---@field chosen? integer the row that was last pressed
---@field middle? boolean centre the rows

local list = {}

local styles = theme.styles

local INDENT, PICTURE_WIDTH, PICTURE_HEIGHT = 8, 33, 22
local STEPPER, STEPPED_WIDTH, FINGER_HEIGHT = 12, 62, 16

---@param row tallow.Row
---@param w number
---@return number left, number width of its text
local function text_span(row, w)
  local left = row.picture and INDENT + PICTURE_WIDTH + 3 or INDENT
  if row.stepped then
    return left, w - left - INDENT - STEPPED_WIDTH
  end
  return left, w - left - INDENT - (row.value and math.min(draw.measure(row.value, styles.text) + 4, w / 2) or 0)
end

---@param row tallow.Row
---@param w number
---@param tallest number
---@return number
local function row_height(row, w, tallest)
  if row.picture then
    return PICTURE_HEIGHT + 2
  end
  local _, height = draw.measure(row.text, styles.text, select(2, text_span(row, w)))
  local _, _, _, touching = input.pointer()
  return math.min(math.max(math.ceil(height) + 2, touching and row.press and FINGER_HEIGHT or 0), tallest)
end

---@param rows tallow.Row[]
---@param w number
---@param tallest number
---@return number the height that the rows need, up to tallest
function list.height(rows, w, tallest)
  local total = 0
  for _, row in ipairs(rows) do
    total = total + row_height(row, w, tallest)
    if total >= tallest then
      return tallest
    end
  end
  return total
end

---@param row tallow.Row
---@param index integer
---@param style tallow.Style
---@param x number
---@param y number
---@param h number
local function draw_stepper(row, index, style, x, y, h)
  draw.text(row.value, x + STEPPER, y, style, STEPPED_WIDTH - 2 * STEPPER, h)
  for step = -1, 1, 2 do
    local left = step < 0 and x or x + STEPPED_WIDTH - STEPPER
    local focused = draw.area("row:" .. index .. ":" .. step, left, y, STEPPER, h)
    widgets.arrow(
      left + STEPPER / 2 + step,
      y + math.floor(h / 2),
      step,
      0,
      focused and theme.accent or theme.trim_light
    )
  end
end

---@return integer? index, integer? step the row that has the focus, and which of its arrows
function list.focused()
  local index, step = (input.focus() or ""):match("^row:(%d+):?(.*)")
  return tonumber(index), tonumber(step)
end

---@param row tallow.Row
---@param index integer
---@param middle? boolean
---@param x number
---@param y number
---@param w number
---@param h number
local function draw_row(row, index, middle, x, y, w, h)
  draw.area("row:" .. index, x, y, w, h)
  local focused = list.focused() == index
  local color = focused and row.press and "accent" or row.dim and not focused and "dim" or "text"
  if focused then
    widgets.rounded(x, y, w, h, theme.raised)
  end
  if focused and row.press then
    widgets.arrow(x + 4, y + math.floor(h / 2), 1, 0, theme.accent)
  end
  local left, width = text_span(row, w)
  if row.picture then
    row.picture(x + INDENT, y + 1, PICTURE_WIDTH, PICTURE_HEIGHT)
  end
  if row.note then
    draw.text(row.text, x + left, y + 2, styles[color], width, h / 2 - 1)
    draw.text(row.note, x + left, y + h / 2, styles.dim_small, width, h / 2 - 2)
  else
    draw.text(row.text, x + left, y, styles[middle and color .. "_middle" or color], width, h)
  end
  if not row.value then
    return
  end
  color = color == "text" and "dim" or color
  if row.stepped then
    return draw_stepper(row, index, styles[color .. "_middle"], x + left + width, y, h)
  end
  draw.text(row.value, x + left + width, y, styles[color .. "_end"], w - left - width - INDENT, h)
end

---The earliest top row from which row `last` still shows.
---@param rows tallow.Row[]
---@param last integer
---@param w number
---@param h number
---@return integer
local function top_for(rows, last, w, h)
  local used = 0
  for i = last, 1, -1 do
    used = used + row_height(rows[i], w, h)
    if used > h then
      return i + 1
    end
  end
  return 1
end

---@param state tallow.ListState
---@param rows tallow.Row[]
---@param x number
---@param y number
---@param w number
---@param h number
function list.draw(state, rows, x, y, w, h)
  local first, show = state.first or 1, state.show and math.min(state.show, #rows)
  if show then
    first = math.max(math.min(first, show), top_for(rows, show, w, h))
  end
  first = math.max(math.min(first, top_for(rows, #rows, w, h)), 1)
  state.first, state.show = first, nil
  local top, last = y, first - 1
  for i = first, #rows do
    local height = row_height(rows[i], w, h)
    if top + height > y + h then
      break
    end
    draw_row(rows[i], i, state.middle, x, top, w, height)
    top, last = top + height, i
  end
  if first > 1 then
    local focused = draw.area("scroll:-1", x + w - INDENT, y, INDENT, h / 2)
    widgets.arrow(x + w - 4, y + 2, 0, -1, focused and theme.accent or theme.trim_light)
  end
  if last < #rows then
    local focused = draw.area("scroll:1", x + w - INDENT, y + h / 2, INDENT, h / 2)
    widgets.arrow(x + w - 4, y + h - 3, 0, 1, focused and theme.accent or theme.trim_light)
  end
end

---@param state tallow.ListState
---@param index integer
function list.select(state, index)
  state.show = index
  input.focus("row:" .. index)
end

---Starts a list at a row, unless the pointer is doing the choosing.
---@param state tallow.ListState
---@param index integer
function list.open(state, index)
  local _, _, pointing = input.pointer()
  state.show = index
  if not pointing then
    list.select(state, index)
  end
end

---@param state tallow.ListState
---@param rows tallow.Row[]
---@param event tallow.Event
---@param intent? string
---@return tallow.Row? pressed, integer? step
function list.input(state, rows, event, intent)
  local index, arrow = list.focused()
  local scroll = tonumber((input.focus() or ""):match("^scroll:(.+)"))
  local row, first = rows[index], state.first or 1
  local step = (intent == "down" or intent == "next") and 1 or (intent == "up" or intent == "previous") and -1
  if event.kind == "wheel" or event.kind == "click" and scroll then
    state.first = first + (event.kind == "click" and scroll or event.name == "up" and -1 or 1)
  elseif #rows > 0 and (step or intent == "confirm" and not row) then
    list.select(state, index and step and (index + step - 1) % #rows + 1 or first)
  elseif row and row.press then
    local back = intent == "left" or event.kind == "click" and event.name == "right"
    if intent == "confirm" or event.kind == "click" and event.name == "left" then
      return row, arrow or 1
    end
    if row.adjustable and (back or intent == "right") then
      return row, back and -1 or 1
    end
  end
end

return list

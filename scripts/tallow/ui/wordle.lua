-- The face of the Wordle board. Beyond the theme it uses only what any game's screen can.
-- Marks differ in shape as well as colour: a square is the right place, a disc is elsewhere, and an
-- absent letter is struck through.

local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

local face = {}

local box, floor = draw.box, math.floor

local MOST_ROWS, LARGEST_CELL, TOP, MESSAGE_HEIGHT = 8, 18, 5, 11
local TURN_TICKS = 7
local RANKS = { B = 1, Y = 2, G = 3 }
local ANIMATIONS = { G = "right", Y = "elsewhere", B = "absent" }

---@param x number
---@param y number
---@param w number
---@param h number
---@param color string
local function disc(x, y, w, h, color)
  local radius = math.min(w, h) / 2
  for row = 0, h - 1 do
    local rise = math.max(math.abs(row + 0.5 - h / 2) - (h / 2 - radius), 0)
    local inset = floor(radius - math.sqrt(radius ^ 2 - rise ^ 2) + 0.5)
    box(x + inset, y + row, w - 2 * inset, 1, color)
  end
end

---@param letter string
---@param mark? string "G", "Y" or "B"; nil for a letter not yet scored
---@param x number
---@param y number
---@param w number
---@param h number
---@param edge? string the colour of an unscored cell's frame
---@param is_key? boolean
local function cell(letter, mark, x, y, w, h, edge, is_key)
  if theme.wordle_cell then
    widgets.skin(theme.wordle_cell, ANIMATIONS[mark] or is_key and "key", x, y, w, h)
    if edge == theme.accent then
      box(x + 3, y + h - 4, w - 6, 1, theme.accent)
    end
  elseif mark == "G" then
    box(x, y, w, h, theme.right)
    box(x, y, w, 1, "#ffffff40")
    box(x, y + h - 1, w, 1, "#00000050")
  elseif mark == "Y" then
    disc(x, y, w, h, theme.elsewhere)
  elseif mark == "B" then
    for i = 1, h - 2 do
      box(x + floor((w - 3) * (h - 1 - i) / (h - 1) + 0.5), y + i, 3, 1, theme.absent)
    end
  else
    box(x, y, w, h, edge or theme.raised)
    box(x + 1, y + 1, w - 2, h - 2, theme.panel)
  end
  if letter == "" then
    return
  end
  local color = mark == "Y" and theme.ink or mark == "B" and theme.dim or theme.text
  draw.text(letter, x, y, { size = math.min(w, h) * 0.62, color = color, bold = true, align = "center" }, w, h)
end

---Notes a new row, and returns how many of its letters have turned over.
---@param board table
---@param view table
---@return number
local function turned(board, view)
  local rows = #board.rows
  if view.rows ~= rows then
    if view.rows and rows > view.rows then
      view.since = draw.ticks()
    end
    view.rows, view.typed = rows, ""
  end
  if not view.since then
    return board.length
  end
  local count = (draw.ticks() - view.since) / math.min(TURN_TICKS, 40 / board.length)
  if count >= board.length then
    view.since = nil
  end
  return count
end

---@param board table
---@param view table
---@param shown number how many letters of the last row have their marks
---@param bottom number
---@return number the left of the grid
local function draw_grid(board, view, shown, bottom)
  local width, rows = draw.size(), math.min(board.tries, MOST_ROWS)
  local size = floor(math.min((bottom - TOP) / rows, (width - 8) / board.length, LARGEST_CELL))
  local left, top = floor((width - size * board.length) / 2) + 1, floor((TOP + bottom - size * rows) / 2)
  local skipped = math.max(math.min(#board.rows + 1, board.tries) - rows, 0)
  local typed, gap = wordle.letters(view.typed, board.rules), size > 9 and 2 or 1
  for r = skipped + 1, skipped + rows do
    local row, current = board.rows[r], r == #board.rows + 1 and not board.outcome
    for i = 1, board.length do
      local letter = row and row.letters[i] or current and typed[i] or ""
      local mark = row and (r < #board.rows or i <= shown) and row.marks:sub(i, i) or nil
      local edge = letter ~= "" and theme.dim or current and (i == #typed + 1 and theme.accent or theme.bevel) or nil
      cell(letter, mark, left + (i - 1) * size, top + (r - skipped - 1) * size, size - gap, size - gap, edge)
    end
  end
  return left
end

---@param board table
---@param shown number
---@return table<string, string> the best mark that each letter has had
local function best_marks(board, shown)
  local best = {}
  for r, row in ipairs(board.rows) do
    for i, letter in ipairs(row.letters) do
      local mark = row.marks:sub(i, i)
      if (r < #board.rows or i <= shown) and RANKS[mark] > (RANKS[best[letter]] or 0) then
        best[letter] = mark
      end
    end
  end
  return best
end

---@param board table
---@param shown number
---@param top number
---@param pitch number the height of a row
local function draw_keys(board, shown, top, pitch)
  local width, best, rows, longest = draw.size(), best_marks(board, shown), {}, 1
  for r, keys in ipairs(board.keys) do
    rows[r] = wordle.letters(keys, board.rules)
    longest = math.max(longest, #rows[r] + (r == #board.keys and 4 or 0))
  end
  local size = math.max(floor(math.min((width - 8) / longest, 17)), 5)
  for r, letters in ipairs(rows) do
    local left, y = floor((width - size * #letters) / 2) + 1, top + (r - 1) * pitch
    if r == #rows then
      draw.button("return", tr "Enter", left - 2 * size, y, 2 * size - 2, pitch - 2)
    end
    for i, letter in ipairs(letters) do
      local x = left + (i - 1) * size
      if draw.area("letter:" .. letter, x - 1, y - 1, size, pitch) then
        box(x - 1, y - 1, size, pitch, theme.accent)
        box(x, y, size - 2, pitch - 2, theme.ink)
      end
      cell(letter, best[letter], x, y, size - 2, pitch - 2, theme.bevel, true)
    end
    if r == #rows then
      draw.button("backspace", tr "Erase", left + #letters * size, y, 2 * size - 2, pitch - 2)
    end
  end
end

---@param room number
local function draw_legend(room)
  for i, entry in ipairs { { "G", tr "Right place" }, { "Y", tr "Elsewhere" }, { "B", tr "Absent" } } do
    cell("", entry[1], 7, 28 + i * 12, 9, 9)
    draw.text(entry[2], 19, 28 + i * 12, theme.styles.dim_small, room - 22, 9)
  end
end

---@param board table
---@param view table
function face.draw(board, view)
  local width, height = draw.size()
  local shown = turned(board, view)
  local pitch = floor(math.min(17, math.max(56, 11 * math.min(#board.keys, 7)) / math.max(#board.keys, 1)))
  local keys_top = floor(height) - 3 - pitch * #board.keys
  box(0, 0, width, height, theme.ink)
  if theme.wordle_background then
    draw.frame(theme.wordle_background, 0, 0, width, height)
  end
  local left = draw_grid(board, view, shown, keys_top - MESSAGE_HEIGHT)
  draw_keys(board, shown, keys_top, pitch)
  view.margin = left > 56 and { right = width - 2, top = 2, width = left - 5 }
    or { right = width - 2, top = keys_top, width = width - 4 }
  if left > 56 then
    draw_legend(left)
  end
  local message = board.message
  if board.outcome and not view.since then
    message = board.outcome == "solved" and tr "That's the word!" or tr "No tries are left."
  elseif not message and board.tries > MOST_ROWS then
    message = tr("Tries left: {n}", { n = board.tries - #board.rows })
  end
  draw.text(message or "", 50, keys_top - MESSAGE_HEIGHT - 1, theme.styles.accent_middle, width - 100, MESSAGE_HEIGHT)
  if not board.outcome then
    draw.button("escape", tr "Leave", width - 40, keys_top - MESSAGE_HEIGHT - 1, 34, 10)
  end
end

---@param board table
---@param view table
---@param event tallow.Event
---@return string? move
function face.input(board, view, event)
  local typed, name = view.typed or "", event.name
  local pressed = event.kind == "press" or event.kind == "key"
  local letter = event.kind == "text" and name or event.kind == "press" and name:match("^letter:(.+)")
  if event.kind == "press" then
    play_sound "click"
  end
  if letter then
    -- A space is a letter only if the keyboard has one.
    local wanted = letter ~= " " or table.concat(board.keys):find(" ", 1, true)
    local letters = wordle.letters(wanted and typed .. letter or typed, board.rules)
    view.typed = table.concat(letters, "", 1, math.min(#letters, board.length))
  elseif pressed and (name == "backspace" or name == "pad_x" or name == "pad_b" and typed ~= "") then
    local letters = wordle.letters(typed, board.rules)
    view.typed = table.concat(letters, "", 1, #letters - 1)
  elseif pressed and not event.repeated then
    if name == "escape" or name == "pad_b" then
      return ""
    end
    if (name == "return" or name == "pad_y") and typed ~= "" then
      return typed
    end
  end
end

return face

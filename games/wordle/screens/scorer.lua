-- Scores any guess against any answer. The window scores as one types; in the terminal a move is the two words.

local look = require "screens.look"

local LONGEST = 16
local FIELDS = { "answer", "guess" }
local COLORS = { G = look.green, Y = look.yellow, B = look.slate }
local RESULT = { size = 6.5, color = look.gold, align = "center" }

---@param answer string
---@param guess string
---@return string? why they cannot be scored
local function objection(answer, guess)
  local wanted, given = #wordle.letters(answer), #wordle.letters(guess)
  if wanted == 0 or given == 0 then
    return tr "Type an answer and a guess."
  elseif wanted ~= given then
    return tr("The lengths differ: {wanted} and {given}.", { wanted = wanted, given = given })
  end
end

---@param answer string
---@param guess string
---@return string
local function verdict(answer, guess)
  return objection(answer, guess)
    or tr("Result {marks}, exact matches {exact}", {
      marks = wordle.score(answer, guess),
      exact = wordle.exact(answer, guess),
    })
end

---Starts the two fields from the last pair that was entered as a move.
---@param board table
---@param view table
local function follow(board, view)
  if view.moves ~= board.moves then
    view.moves, view.answer, view.guess, view.field = board.moves, board.answer, board.guess, "answer"
  end
end

---@param row { label: string, word: string, marks: string?, active: boolean? }
---@param x number
---@param y number
---@param cells integer
---@param size number
local function draw_row(row, x, y, cells, size)
  local letters = wordle.letters(row.word)
  draw.text(row.label, x, y, { size = 6, color = row.active and look.gold or look.grey }, 38, size - 1)
  for i = 1, cells do
    local left, mark = x + 40 + (i - 1) * size, row.marks and row.marks:sub(i, i)
    local has_cursor = row.active and i == math.min(#letters + 1, LONGEST)
    draw.box(left, y, size - 1, size - 1, COLORS[mark] or has_cursor and look.gold or look.slate)
    if not COLORS[mark] then
      draw.box(left + 1, y + 1, size - 3, size - 3, look.ink)
    end
    local style = { size = size * 0.6, color = mark == "Y" and look.ink or look.white, bold = true, align = "center" }
    draw.text(letters[i] or "", left, y, style, size - 1, size - 1)
  end
end

---@param view table
---@param text string
local function type_in(view, text)
  local letters = wordle.letters(view[view.field] .. text:gsub("%s", ""))
  view[view.field] = table.concat(letters, "", 1, math.min(#letters, LONGEST))
end

screen "scorer" {
  start = function()
    return { answer = "", guess = "", moves = 0 }
  end,

  describe = function()
    return tr "Type an answer and a guess, as in: babes abbby. An empty line closes."
  end,

  move = function(board, move)
    if move == "" then
      return "closed"
    end
    local answer, guess = move:match "^(%S+)%s+(%S+)$"
    board.answer, board.guess, board.moves = answer or "", guess or "", board.moves + 1
    return nil, verdict(board.answer, board.guess)
  end,

  outcomes = function()
    return { closed = { "" } }
  end,

  draw = function(board, view)
    follow(board, view)
    local x, y, width = look.frame(tr "Scorer")
    local answer, guess = view.answer, view.guess
    local scored = not objection(answer, guess)
    local marks, exact = scored and wordle.score(answer, guess) or "", scored and wordle.exact(answer, guess) or ""
    local cells = math.min(math.max(#wordle.letters(answer) + 1, #wordle.letters(guess) + 1, 8), LONGEST)
    local size = math.floor((width - 40) / cells)
    local rows = {
      { label = tr "Answer", word = answer, active = view.field == "answer" },
      { label = tr "Guess", word = guess, active = view.field == "guess" },
      { label = tr "Result", word = marks, marks = marks },
      { label = tr "Exact", word = exact, marks = exact },
    }
    for i, row in ipairs(rows) do
      local top = y + (i - 1) * 20 + (FIELDS[i] and 0 or 6)
      if FIELDS[i] then
        draw.area(FIELDS[i], x, top, width, 19)
      end
      draw_row(row, x, top, FIELDS[i] and cells or #row.word, size)
    end
    if not scored then
      draw.text(verdict(answer, guess), x + 40, y + 46, RESULT, width - 40, 38)
    end
    draw.text(tr "G is the right place, Y is elsewhere, B is absent.", x, y + 92, look.caption, width, 9)
    draw.text(tr "Tab or Enter changes row. Delete clears it.", x, y + 101, look.caption, width, 9)
  end,

  input = function(board, view, event)
    follow(board, view)
    local key = event.kind == "key" and event.name
    if look.closes(event) then
      return ""
    elseif event.kind == "text" and event.name ~= " " then
      type_in(view, event.name)
    elseif event.kind == "press" then
      view.field = event.name
    elseif key == "tab" or key == "return" or key == "space" then
      view.field = view.field == "answer" and "guess" or "answer"
    elseif key == "backspace" or key == "delete" then
      local letters = wordle.letters(view[view.field])
      view[view.field] = table.concat(letters, "", 1, key == "delete" and 0 or #letters - 1)
    end
  end,
}

-- The title, spelt on a board of its own. There is no New game here: a player only ever goes on.

local look = require "screens.look"

local CELL, TURN_TICKS = 22, 7
local ROWS = { { word = "FIVE", marks = "YBGB" }, { word = "LETTERS", marks = "GGGGGGG" } }
local COLORS = { G = look.green, Y = look.yellow, B = look.slate }

---@param view table
local function draw_board(view, width)
  view.since = view.since or draw.ticks()
  local turned = view.done and math.huge or (draw.ticks() - view.since) / TURN_TICKS
  for r, row in ipairs(ROWS) do
    for i = 1, #row.word do
      turned = turned - 1
      local x, y = math.floor((width - #row.word * CELL) / 2) + (i - 1) * CELL + 1, 2 + r * CELL
      local mark = turned > 0 and row.marks:sub(i, i)
      draw.box(x, y, CELL - 2, CELL - 2, COLORS[mark] or look.slate)
      if not mark then
        draw.box(x + 1, y + 1, CELL - 4, CELL - 4, look.ink)
      end
      local style = { size = 13, bold = true, align = "center", color = mark == "Y" and look.ink or look.white }
      draw.text(row.word:sub(i, i), x, y, style, CELL - 2, CELL - 2)
    end
  end
  view.done = turned > 0
end

screen "title" {
  draw = function(_, view)
    local width = draw.size()
    local _, _, pointing = input.pointer()
    if not pointing and not input.focus() then
      input.focus "continue"
    end
    draw_board(view, width)
    draw.text(tr "One word a day, and as many more as you like.", 0, 74, look.caption, width, 10)
    local middle = math.floor(width / 2)
    draw.button("continue", tr "Play", middle - 40, 94, 80, 20)
    draw.button("options", tr "Options", middle - 76, 122, 48, 16)
    draw.button("credits", tr "Credits", middle - 24, 122, 48, 16)
    draw.button("quit", tr "Quit", middle + 28, 122, 48, 16)
  end,
  input = function(_, _, event)
    return event.kind == "press" and event.name or nil
  end,
}

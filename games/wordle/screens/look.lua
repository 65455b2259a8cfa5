-- What this game's own screens share: their colours, their frame and the way out.

local look = {
  ink = "#1a1423",
  slate = "#3d3852",
  green = "#49814a",
  yellow = "#d4a468",
  white = "#f6f0e1",
  grey = "#9491a2",
  gold = "#fbd75b",
}

look.label = { size = 6, color = look.grey }
look.caption = { size = 6, color = look.grey, align = "center" }

local HEADING = { size = 9, color = look.yellow, bold = true, align = "center" }
local WIDTH, HEIGHT = 208, 156

---Draws a titled panel with a Close button, and returns the left, top and width of the space inside.
---@param title string
---@return number, number, number
function look.frame(title)
  local width, height = draw.size()
  local x, y = math.floor((width - WIDTH) / 2), math.floor((height - HEIGHT) / 2)
  draw.box(0, 0, width, height, look.ink .. "c8")
  draw.panel(x, y, WIDTH, HEIGHT)
  draw.text(title, x, y + 5, HEADING, WIDTH, 13)
  draw.button("close", tr "Close", x + WIDTH / 2 - 22, y + HEIGHT - 18, 44, 12)
  return x + 12, y + 22, WIDTH - 24
end

---@param event table
---@return boolean
function look.closes(event)
  return event.kind == "press" and event.name == "close"
    or event.kind == "key" and (event.name == "escape" or event.name == "pad_b")
end

return look

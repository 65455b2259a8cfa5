-- The statistics of daily and of free play. Its moves are "daily", "free" and anything else, which closes it.

local look = require "screens.look"

local MODES = { "daily", "free" }
local FIGURE = { size = 13, color = look.white, bold = true, align = "center" }
local COUNT = { size = 6, color = look.white, bold = true, align = "end" }

---@param mode string
---@return string
local function name_of(mode)
  return mode == "daily" and tr "Daily" or tr "Free play"
end

---@param totals table
---@return { [1]: string, [2]: integer }[] labels and their figures
local function figures(totals)
  return {
    { tr "Played", totals.played },
    { tr "Win %", math.floor(100 * totals.won / math.max(totals.played, 1) + 0.5) },
    { tr "Streak", totals.streak },
    { tr "Best streak", totals.best },
  }
end

---@param board table
---@return string
local function describe(board)
  local totals, parts, wins = state.statistics[board.mode], {}, {}
  for i, figure in ipairs(figures(totals)) do
    parts[i] = figure[1] .. " " .. figure[2]
  end
  for tries, count in ipairs(totals.by_tries) do
    wins[tries] = tries .. ": " .. count
  end
  return tr("{mode}: {figures}\nWins by tries: {wins}\nType daily or free. An empty line closes.", {
    mode = name_of(board.mode),
    figures = table.concat(parts, ", "),
    wins = table.concat(wins, ", "),
  })
end

---@param totals table
---@param x number
---@param y number
---@param width number
local function draw_bars(totals, x, y, width)
  local most = 1
  for _, count in ipairs(totals.by_tries) do
    most = math.max(most, count)
  end
  for tries, count in ipairs(totals.by_tries) do
    local top, length = y + (tries - 1) * 10, 12 + math.floor((width - 20) * count / most)
    draw.text(tostring(tries), x, top, look.label, 8, 8)
    draw.box(x + 8, top, length, 8, tries == totals.latest and look.green or look.slate)
    draw.text(tostring(count), x + 8, top, COUNT, length - 3, 8)
  end
end

screen "statistics" {
  start = function(mode)
    return { mode = mode }
  end,

  describe = describe,

  move = function(board, move)
    if move:lower() ~= "daily" and move:lower() ~= "free" then
      return "closed"
    end
    board.mode = move:lower()
    return nil, describe(board)
  end,

  outcomes = function()
    return { closed = { "" } }
  end,

  draw = function(board)
    local x, y, width = look.frame(tr "Statistics")
    local totals = state.statistics[board.mode]
    for i, mode in ipairs(MODES) do
      local left = x + width / 2 + (i - 2) * 52 + 1
      draw.button(mode, name_of(mode), left, y, 50, 11)
      if mode == board.mode then
        draw.box(left + 1, y + 12, 48, 1, look.gold)
      end
    end
    for i, figure in ipairs(figures(totals)) do
      local left = x + (i - 1) * width / 4
      draw.text(tostring(figure[2]), left, y + 16, FIGURE, width / 4, 16)
      draw.text(figure[1], left, y + 31, look.caption, width / 4, 8)
    end
    draw.text(tr "Wins by tries", x, y + 43, look.label, width, 8)
    draw_bars(totals, x, y + 53, width)
  end,

  input = function(board, _, event)
    if look.closes(event) or event.kind == "key" and event.name == "return" and not event.repeated then
      return ""
    elseif event.kind == "press" then
      return event.name
    elseif event.kind == "key" and event.name == "tab" then
      return board.mode == "daily" and "free" or "daily"
    end
  end,
}

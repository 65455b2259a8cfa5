-- The pause menu, the log and the list of achievements.

local honours = require "tallow.ui.honours"
local pages = require "tallow.ui.pages"
local player = require "tallow.player"

local kinds, link, offered = pages.kinds, pages.link, pages.offered

---A row that closes the pages and gives a command.
---@param label string
---@param command string
---@return tallow.Row
local function order(label, command)
  local function press(view)
    pages.close_all(view)
    player.command(command)
  end
  return { text = label, press = press }
end

kinds.pause = {
  title = function()
    return tr "Paused"
  end,
  rows = function()
    local function hint(view)
      pages.close_all(view)
      player.hint()
    end
    local function restart(view)
      pages.open(view, "confirm", { question = tr "Start again?", command = "/new" })
    end
    return offered {
      { text = tr "Resume", press = pages.back },
      link(tr "Save", "save"),
      link(tr "Load", "load"),
      player.can_undo() and order(tr "Undo", "/undo"),
      player.has_hints() and { text = tr "Hint", press = hint },
      link(tr "What was said", "log"),
      #honours.achievements > 0 and link(tr "Achievements", "achievements"),
      link(tr "Options", "options"),
      link(tr "Controls", "help"),
      { text = tr "New game", press = restart },
      order(tr "Quit", "/quit"),
    }
  end,
}

kinds.log = {
  width = 220,
  title = function()
    return tr "What was said"
  end,
  open = function()
    return math.max(#player.log(), 1)
  end,
  rows = function()
    local rows = {}
    for i, line in ipairs(player.log()) do
      rows[i] = { text = line }
    end
    return #rows > 0 and rows or { { text = tr "Nothing has been said yet." } }
  end,
}

kinds.achievements = {
  width = 220,
  title = function()
    return tr "Achievements"
  end,
  open = function(page)
    page.won = player.achieved()
  end,
  rows = function(page)
    local rows = {}
    for i, entry in ipairs(honours.entries(page.won)) do
      local function picture(x, y, w, h)
        draw.sprite(entry.won and "icon_star" or "icon_no_star", x, y + 3, w, h - 6)
      end
      rows[i] = { text = entry.name, note = entry.text, picture = picture }
    end
    return rows
  end,
}

-- The title screen, the pause menu, endings, the log and the list of controls.

local engine = require "tallow.engine"
local pages = require "tallow.ui.pages"
local player = require "tallow.player"
local registry = require "tallow.registry"
local theme = require "tallow.ui.theme"

local kinds, link, styles = pages.kinds, pages.link, theme.styles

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

---@param rows (tallow.Row|false|nil)[]
---@return tallow.Row[] those that are offered
local function offered(rows)
  local kept = {}
  for i = 1, table.maxn(rows) do
    if rows[i] then
      kept[#kept + 1] = rows[i]
    end
  end
  return kept
end

---Draws large words between two flames, with a paragraph under them.
---@param title string
---@param paragraph? string
---@return number the bottom
local function banner(title, paragraph)
  local width, height = draw.size()
  local top, h = paragraph and height / 2 - 76 or height / 2 - 62, 50
  local w = draw.text(title, 36, top, styles.title, width - 72, h)
  local sprite = theme.title_sprite
  if sprite then
    local y = math.floor(top + h / 2) - 10
    draw.sprite(sprite, math.floor((width - w) / 2) - 24, y, nil, nil, "", draw.ticks())
    draw.sprite(sprite, math.floor((width + w) / 2) + 8, y, nil, nil, "", draw.ticks() + 13)
  end
  if not paragraph then
    return top + h + 10
  end
  local _, tall = draw.measure(paragraph, styles.text_middle, 190, 52)
  draw.text(paragraph, (width - 190) / 2, top + h - 4, styles.text_middle, 190, tall)
  return top + h + tall + 4
end

kinds.title = {
  root = true,
  title = function()
    return engine.translate(player.title())
  end,
  banner = function(page)
    return banner(kinds.title.title(page))
  end,
  open = function(page)
    local latest = player.saves()[1]
    page.saved, page.latest = latest ~= nil, latest and not latest.fault and latest.name
  end,
  rows = function(page)
    return offered {
      page.latest and {
        text = tr "Continue",
        press = function()
          player.load(page.latest)
        end,
      },
      order(tr "New game", "/new"),
      page.saved and link(tr "Load", "load"),
      link(tr "Options", "options"),
      order(tr "Quit", "/quit"),
    }
  end,
}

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
      link(tr "Options", "options"),
      link(tr "Controls", "help"),
      { text = tr "New game", press = restart },
      order(tr "Quit", "/quit"),
    }
  end,
}

---@return string title, string? paragraph, boolean won
local function ending()
  local id, won = engine.get("story", "ending"), engine.get("story", "won") == true
  local words = (registry.game.spec.endings or {})[id]
  return won and tr "The End" or tr "Game over", type(words) == "string" and engine.translate(words) or nil, won
end

kinds.ending = {
  root = true,
  title = ending,
  banner = function()
    return banner(ending())
  end,
  rows = function()
    local _, _, won = ending()
    return offered {
      not won and player.can_undo() and order(tr "Retry", "/undo"),
      order(tr "New game", "/new"),
      link(tr "Load", "load"),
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

kinds.help = {
  width = 220,
  title = function()
    return tr "Controls"
  end,
  rows = function()
    local developing = player.developing()
    return offered {
      { text = tr "Walk", value = tr "Click, arrows or stick" },
      { text = tr "Choose an object", value = "Tab, Q, E  |  LB, RB" },
      { text = tr "Choose a verb", value = "1-9, V  |  Y" },
      { text = tr "Do it, or move on", value = "Enter  |  A" },
      { text = tr "Look", value = tr "Right click" .. ", X  |  X" },
      { text = tr "Name everything", value = tr "Hold Space" .. "  |  LT, RT" },
      { text = tr "Cancel, or skip a scene", value = "Esc  |  B" },
      { text = tr "Pause", value = "Esc, P  |  Start" },
      { text = tr "What was said", value = "L  |  Back" },
      player.has_hints() and { text = tr "Hint", value = "H" },
      { text = tr "Undo", value = "Ctrl+Z" },
      { text = tr "Quick save and load", value = "F5, F9" },
      { text = tr "Full screen", value = "F11" },
      developing and { text = "Tiles, state, rooms, console", value = "F2, F3, F4, F12" },
    }
  end,
}

-- The pages that cover the whole screen: the title, the endings and the credits. Each is shown as a
-- screen is, but outside the story, and its outcome says what to do next.

require "tallow.ui.public"

local engine = require "tallow.engine"
local face = require "tallow.ui.title"
local honours = require "tallow.ui.honours"
local mistakes = require "tallow.mistakes"
local pages = require "tallow.ui.pages"
local player = require "tallow.player"
local registry = require "tallow.registry"
local screens = require "tallow.ui.screens"
local settings = require "tallow.ui.settings"

local kinds = pages.kinds

local COMMANDS = { new = "/new", continue = "/new", retry = "/undo", quit = "/quit" }

---@param id string
---@param name string
---@return tallow.Entry
local function choice(id, name)
  return { id = id, name = name }
end

---@type table<string, fun(page: tallow.Page): tallow.TitleBoard>
local boards = {}

function boards.title(page)
  local credits = honours.credit_lines()
  return {
    kind = "title",
    title = engine.translate(registry.game.spec.title or player.title()),
    credits = credits,
    choices = pages.offered {
      page.latest and choice("continue", tr "Continue"),
      choice("new", tr "New game"),
      page.saved and choice("load", tr "Load"),
      choice("options", tr "Options"),
      credits and choice("credits", tr "Credits"),
      choice("quit", tr "Quit"),
    },
  }
end

function boards.ending()
  local won = engine.get("story", "won") == true
  local words = (registry.game.spec.endings or {})[engine.get("story", "ending")]
  return {
    kind = "ending",
    title = won and tr "The End" or tr "Game over",
    text = words and engine.translate(words) or nil,
    credits = won and honours.credit_lines() or nil,
    choices = pages.offered {
      not won and player.can_undo() and choice("retry", tr "Retry"),
      choice("new", tr "New game"),
      choice("load", tr "Load"),
      won and #honours.achievements > 0 and choice("achievements", tr "Achievements"),
      choice("quit", tr "Quit"),
    },
  }
end

function boards.credits()
  local lines = honours.credit_lines() or {}
  return { kind = "credits", title = tr "Credits", credits = lines, choices = { choice("back", tr "Back") } }
end

---@param view tallow.View
---@param page tallow.Page
---@param outcome string
local function carry_out(view, page, outcome)
  play_sound "click"
  if outcome == "continue" and page.latest then
    player.load(page.latest)
  elseif COMMANDS[outcome] then
    pages.close_all(view)
    player.command(COMMANDS[outcome])
  elseif outcome == "back" then
    pages.back(view)
  elseif kinds[outcome] then
    pages.open(view, outcome)
  end
end

---Calls a function of the game's own title screen. Without `start`, its board is what the built-in one is given.
---@param view tallow.View
---@param page tallow.Page
---@param field string
---@param event? tallow.Event
local function call_own(view, page, field, event)
  local screen = settings.title_screen --[[@as tallow.Record]]
  local spec, given = screen.spec, boards.title(page)
  if not view.title or view.title.id ~= screen.id then
    view.title =
      { id = screen.id, scratch = {}, board = spec.start and spec.start(given) or spec.move and given or nil }
  end
  local board = view.title.board or given
  local outcome = spec[field] and spec[field](board, view.title.scratch, event)
  if field == "draw" or not outcome then
    return
  elseif spec.move and not settings.title_outcomes[outcome] then
    outcome = spec.move(board, tostring(outcome), given)
  end
  if outcome and not settings.title_outcomes[outcome] then
    mistakes.blame(screen, field, settings.no_outcome(outcome))
  elseif outcome then
    carry_out(view, page, outcome)
  end
end

for name, board in pairs(boards) do
  kinds[name] = {
    root = name ~= "credits",
    cover = function(view, page)
      if name == "title" and settings.title_screen then
        draw.box(0, 0, 1e4, 1e4, interface.theme "ink")
        return call_own(view, page, "draw")
      end
      face.draw(board(page), page)
    end,
    input = function(view, page, event, intent)
      if intent == "confirm" and not event.repeated then -- wherever the pointer happens to rest
        local first = name == "title" and not settings.title_screen and board(page).choices[1].id
        input.focus(input.focus() or first)
      end
      screens.interpret(event, intent, true)
      if name == "title" and settings.title_screen then
        return call_own(view, page, "input", event)
      end
      local outcome = face.input(nil, page, event)
      if outcome then
        carry_out(view, page, outcome)
      end
      return outcome ~= nil
    end,
  }
end

function kinds.title.open(page)
  local latest = player.saves()[1]
  page.saved, page.latest = latest ~= nil, latest and not latest.fault and latest.name
end

function kinds.title.update(view)
  if settings.title_screen and settings.title_screen.spec.update then
    call_own(view, view.pages[1], "update")
    player.redraw()
  end
end

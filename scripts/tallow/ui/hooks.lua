-- The interface's hooks: which part draws and which part takes input, at each moment of play.

local aim = require "tallow.ui.aim"
local bar = require "tallow.ui.bar"
local choices = require "tallow.ui.choices"
local console = require "tallow.ui.console"
local inspector = require "tallow.ui.inspector"
local keys = require "tallow.ui.keys"
local marks = require "tallow.ui.marks"
local messages = require "tallow.ui.messages"
local pages = require "tallow.ui.pages"
local player = require "tallow.player"
local roaming = require "tallow.ui.roaming"
local screens = require "tallow.ui.screens"
local speech = require "tallow.ui.speech"
local steering = require "tallow.ui.steering"

require "tallow.ui.menus"
require "tallow.ui.options"
require "tallow.ui.saves"

---@class tallow.View all that the interface remembers: plain data, kept across a reload and never saved
---@field verb? string the chosen verb, if not walk
---@field item? string the item in hand
---@field target? string the object chosen with the keys
---@field doing? string the sentence that the hero is on the way to carry out
---@field doing_to? string its object
---@field scroll? integer
---@field carried? integer
---@field pressed? string a direction not yet acted on
---@field wanted? string the direction that is held
---@field heading? string the direction in which the hero was sent
---@field choices? tallow.ListState
---@field screen? { id: string, scratch: table, moved: boolean? }
---@field pages? tallow.Page[]
---@field console? tallow.Console
---@field tiles? boolean whether the author's overlay is on

local ui = {}

---@return "free"|"busy"|"menu"|"screen"|"board"|"ended" mode, boolean in_cutscene
local function mode_now()
  local mode, in_cutscene = player.mode()
  return mode == "screen" and screens.is_menu() and "menu" or mode, in_cutscene
end

---Brings the view into line with a story that may have moved on, or been undone, loaded or reloaded.
---@param view tallow.View
---@param mode string
local function follow(view, mode)
  aim.tidy(view)
  if mode ~= "menu" then
    view.choices = nil
  end
  if mode ~= "screen" and mode ~= "board" then
    view.screen = nil
  end
  local ending = view.pages and view.pages[1].kind == "ending"
  if ending and mode ~= "ended" then
    pages.close_all(view)
  end
  if mode == "ended" and not view.pages then
    pages.open(view, "ending")
  end
end

---@param view tallow.View
---@param title boolean
function ui.start(view, title)
  if title then
    pages.open(view, "title")
  end
end

---@param view tallow.View
function ui.loaded(view)
  pages.close_all(view)
  aim.reset(view)
  view.screen = nil
end

---@param view tallow.View
function ui.update(view)
  local mode = player.mode()
  player.pause(view.pages ~= nil)
  if mode == "free" and not view.pages and not (view.console and view.console.open) then
    steering.update(view)
  elseif view.wanted then
    steering.suspend(view)
  end
  if mode == "screen" and not view.pages then
    screens.update(view)
  end
end

---@param view tallow.View
function ui.draw(view)
  local mode, in_cutscene = mode_now()
  follow(view, mode)
  if view.pages and pages.kinds[view.pages[1].kind].root then
    return
  end
  local free, placed = mode == "free" and not view.pages, {}
  local aimed = free and aim.object(view) or nil
  if view.tiles then
    inspector.draw()
  end
  if not in_cutscene and mode ~= "menu" then
    bar.draw(view, aimed, free)
  end
  if in_cutscene and mode == "busy" then
    bar.draw_skip()
  end
  speech.draw(placed)
  if free then
    marks.draw(view, aimed, placed)
  end
  if mode == "menu" then
    choices.draw(view)
  end
  if mode == "screen" or mode == "board" then
    player.clear_areas()
    screens.draw(view)
  end
end

---Drawn even if `draw` fails, so that a game's broken screen cannot hide its error or the way out.
---@param view tallow.View
function ui.draw_menus(view)
  pages.draw(view)
  if view.console and view.console.open then
    console.draw(view.console)
  end
  messages.draw()
end

---@param kind string
---@return fun(view: tallow.View): boolean
local function opener(kind)
  return function(view)
    if view.pages then
      return false
    end
    input.focus(false)
    pages.open(view, kind)
    return true
  end
end

---Each works at any moment, and returns false to pass the key on.
---@type table<string, fun(view: tallow.View): boolean?>
local SHORTCUTS = {
  pause = opener "pause",
  log = opener "log",
  help = opener "help",
  hint = function(view)
    if not view.pages then
      player.hint()
    end
  end,
  undo = function(view)
    if not view.pages or view.pages[1].kind == "ending" then
      player.command("/undo", tr "Undone.")
    end
  end,
  quick_save = function(view)
    if not view.pages or view.pages[1].kind ~= "title" then
      player.command("/save", tr "Saved.")
    end
  end,
  quick_load = function()
    player.load "quicksave"
  end,
  full_screen = function()
    player.set_option("fullscreen", not player.option "fullscreen")
  end,
}

---@type table<string, fun(view: tallow.View): boolean?>
local AUTHOR_SHORTCUTS = {
  console = console.toggle,
  tiles = function(view)
    view.tiles = not view.tiles
  end,
  route = player.play_route,
  state = opener "state",
  rooms = opener "rooms",
}

---@param view tallow.View
---@param event tallow.Event
---@param intent? string
---@return boolean used false if a cancel found nothing to cancel
local function play(view, event, intent)
  local mode, in_cutscene = mode_now()
  if mode == "screen" then
    return screens.input(view, event, intent)
  end
  if intent == "cancel" or event.kind == "click" and input.focus() == "skip" then
    if in_cutscene and mode == "busy" then
      player.skip()
    end
    return in_cutscene and mode == "busy" or mode == "free" and aim.reset(view)
  end
  if mode == "menu" then
    choices.input(view, event, intent)
  elseif mode == "free" then
    roaming.input(view, event, intent)
  elseif event.kind == "click" or intent == "confirm" or event.kind == "key" and event.name == "space" then
    if not event.repeated then
      player.dismiss()
    end
  end
  return true
end

---@param view tallow.View
---@param event tallow.Event
function ui.input(view, event)
  local page, kind = pages.top(view)
  local at_console = view.console and view.console.open
  local typing = at_console or page and kind.type ~= nil or not page and mode_now() == "screen"
  local intent = keys.intent(event, typing)
  if messages.input(event, intent) then
    return
  end
  local shortcut = SHORTCUTS[intent] or player.developing() and AUTHOR_SHORTCUTS[intent]
  if shortcut and shortcut(view) ~= false then
    return
  end
  if at_console and event.kind ~= "click" then
    return console.input(view.console, event, intent)
  end
  if page then
    return pages.input(view, event, intent)
  end
  if event.kind == "click" and input.focus() == "menu" and mode_now() ~= "screen" then
    return pages.open(view, "pause")
  end
  if not play(view, event, intent) and intent == "cancel" and event.name == "escape" then
    SHORTCUTS.pause(view)
  end
end

return ui

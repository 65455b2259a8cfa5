-- The interface's hooks: which part draws and which part takes input, at each moment of play.

local aim = require "tallow.ui.aim"
local captions = require "tallow.ui.captions"
local choices = require "tallow.ui.choices"
local console = require "tallow.ui.console"
local gains = require "tallow.ui.gains"
local honours = require "tallow.ui.honours"
local inspector = require "tallow.ui.inspector"
local keys = require "tallow.ui.keys"
local marks = require "tallow.ui.marks"
local messages = require "tallow.ui.messages"
local others = require "tallow.ui.others"
local overlays = require "tallow.ui.overlays"
local pages = require "tallow.ui.pages"
local player = require "tallow.player"
local pointer = require "tallow.ui.pointer"
local registry = require "tallow.registry"
local schema = require "tallow.schema"
local roaming = require "tallow.ui.roaming"
local screens = require "tallow.ui.screens"
local settings = require "tallow.ui.settings"
local speech = require "tallow.ui.speech"
local steering = require "tallow.ui.steering"
local theme = require "tallow.ui.theme"
local tips = require "tallow.ui.tips"

require "tallow.ui.controls"
require "tallow.ui.covers"
require "tallow.ui.menus"
require "tallow.ui.options"
require "tallow.ui.saves"

---@class tallow.View all that the interface remembers: plain data, kept across a reload and never saved
---@field verb? string the chosen verb
---@field item? string the item in hand
---@field target? string the object chosen with the keys
---@field doing? string the sentence that the hero is on the way to carry out
---@field doing_to? string its object
---@field leaving? string the exit or the side that the hero is on the way to
---@field click? { x: number, y: number, tick: integer } the last left click
---@field free? boolean whether the player could act at the last drawing
---@field aimed? string the object that was pointed at then
---@field sentence? string and what a click would have done
---@field subject? string the object whose other verbs are offered
---@field subject_x? number
---@field linger? integer
---@field bindings tallow.Bindings
---@field device? "key"|"pad" the one that was last used
---@field hurrying? integer the ticks for which the key that hurries lines has been held
---@field tip? { id: string, ticks: integer }
---@field held? table<string, boolean> what `holder` carried at the last drawing
---@field holder? string
---@field cuts? integer
---@field gains? { key: string, since: integer }[]
---@field overlays? table<string, table> their scratch tables
---@field title? { board: table, scratch: table, id: string? }
---@field pressed? string a direction not yet acted on
---@field wanted? string the direction that is held
---@field heading? string the direction in which the hero was sent
---@field choices? table<string, any> the state of each menu's list, and which is `open`
---@field screen? { id: string, scratch: table, moved: boolean? }
---@field pages? tallow.Page[]
---@field console? tallow.Console
---@field tiles? boolean whether the author's overlay is on

local ui = { honours = honours, written_hints = require "tallow.ui.written_hints" }

local HURRY_AFTER_TICKS, HURRY_TICKS = 24, 5

---Checks and takes up what the game asks of the interface, once all else is built.
---@param game tallow.Record
---@param found table<string, tallow.Record[]>
function ui.build(game, found)
  settings.choose(game, found.with_default or found.objects)
  honours.choose(game, found.achievements)
  overlays.choose(found.overlays)
end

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
  if mode ~= "menu" and mode ~= "busy" then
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

---Called for each version of the game, before any other hook.
---@param view tallow.View
function ui.attached(view)
  player.set_layout {
    no_bar = settings.one_click,
    widen = schema.setting(registry.game, "widen"),
    scaling = theme.scaling,
    font = theme.font,
  }
  view.bindings, view.held, view.aimed, view.tip = keys.read(), nil, nil, settings.default_verbs and view.tip or nil
  if settings.default_verbs and not view.tip then
    tips.begin(view)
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
function ui.saved(view)
  pages.close_all(view)
  player.notify(tr "Saved.")
end

---@param view tallow.View
function ui.update(view)
  local mode = player.mode()
  player.pause(view.pages ~= nil)
  if mode == "free" and not view.pages and not (view.console and view.console.open) then
    steering.update(view)
    if view.tip and player.notices() == 0 then
      tips.update(view)
    end
    if view.subject then
      others.update(view)
    end
  elseif view.wanted then
    steering.suspend(view)
  end
  if view.pages then
    pages.update(view)
  elseif mode == "screen" then
    screens.update(view)
  end
  view.hurrying = mode == "busy" and not view.pages and keys.held "reveal" and (view.hurrying or 0) + 1 or nil
  if view.hurrying and view.hurrying > HURRY_AFTER_TICKS then
    player.hurry(HURRY_TICKS)
    if view.hurrying % HURRY_AFTER_TICKS == 0 and player.option "wait_for_click" then
      player.dismiss()
    end
  end
end

---@param view tallow.View
function ui.draw(view)
  local mode, in_cutscene = mode_now()
  follow(view, mode)
  local free, placed, on_screen = mode == "free" and not view.pages, {}, mode == "screen" or mode == "board"
  view.free, view.aimed = free, free and aim.object(view) or nil
  view.sentence = free and aim.sentence(view, view.aimed) or nil
  if settings.default_verbs then
    gains.follow(view)
  end
  if pages.draw_cover(view) then
    return
  end
  if view.tiles then
    inspector.draw()
  end
  if not in_cutscene then
    overlays.draw(view, mode ~= "menu")
  end
  speech.draw(placed)
  if in_cutscene and mode == "busy" then
    marks.draw_skip(placed)
  end
  if free and settings.one_click then
    others.follow(view, view.aimed)
    others.draw(view, placed)
  end
  local naming = free and marks.draw(view, placed)
  if mode == "menu" then
    choices.draw(view)
  end
  if on_screen then
    player.clear_areas()
    screens.draw(view)
  elseif view.gains then
    gains.draw(view)
  elseif free and not naming and player.notices() == 0 then
    tips.draw(view)
  end
  local _, _, _, touching = input.pointer()
  if (settings.default_verbs or touching) and (mode == "menu" or mode == "screen" and screens.is_built_in()) then
    marks.draw_pause()
  end
  captions.draw()
end

---@param view tallow.View
---@return boolean whether letters are text just now
local function is_typing(view)
  local page, kind = pages.top(view)
  return view.console ~= nil and view.console.open
    or page ~= nil and kind.type ~= nil
    or not page and mode_now() == "screen"
end

---Drawn even if `draw` fails, so that a game's broken screen cannot hide its error or the way out.
---@param view tallow.View
function ui.draw_menus(view)
  pages.draw(view)
  if view.console and view.console.open then
    console.draw(view.console)
  end
  messages.draw(not view.pages and screens.space_for_notices(view) or nil)
  local at_title = view.pages and view.pages[1].kind == "title"
  player.set_music(at_title and theme.title_music or nil)
  player.set_devices(is_typing(view), pointer.draw(view))
end

---@param kind string
---@return fun(view: tallow.View): boolean
local function opener(kind)
  return function(view)
    if view.pages then
      return false
    end
    local _, _, pointing = input.pointer()
    if not pointing or not player.focus() then
      input.focus(false)
    end
    pages.open(view, kind)
    return true
  end
end

---Each works at any moment, and returns false to pass the key on.
---@type table<string, fun(view: tallow.View): boolean?>
local SHORTCUTS = {
  pause = opener "pause",
  options = opener "options",
  save = opener "save",
  load = opener "load",
  achievements = opener "achievements",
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
  if intent == "cancel" then
    if in_cutscene and mode == "busy" then
      player.skip()
      view.cuts = view.cuts and view.cuts + 1 -- what is gained in a skipped scene is still shown
    end
    return in_cutscene and mode == "busy" or mode == "free" and aim.reset(view)
  end
  if mode == "menu" then
    choices.input(view, event, intent)
  elseif mode == "free" then
    roaming.input(view, event, intent)
  elseif event.kind == "click" and settings.default_verbs and roaming.doubles(view, event) then
    view.click = nil -- A double click must not sweep away the answer to its first half.
  elseif event.kind == "click" or intent == "confirm" or intent == "reveal" then
    if not event.repeated and not speech.complete() then
      player.dismiss()
    end
  end
  return true
end

---@param view tallow.View
---@param event tallow.Event
function ui.input(view, event)
  local page, kind = pages.top(view)
  if page and kind.capture then
    return kind.capture(view, page, event)
  end
  local mode, at_console = mode_now(), view.console and view.console.open
  local intent = keys.intent(event, is_typing(view), page ~= nil or at_console or mode ~= "free")
  if event.kind == "key" then
    view.device = keys.device(event.name)
    tips.learnt(view, mode == "free" and not page and intent or nil)
  elseif event.kind == "click" and event.name == "left" and not page then
    intent = select(2, overlays.focus()):match("^control:(.*)")
    event.kind = intent and "press" or event.kind
  end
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
  if not play(view, event, intent) and intent == "cancel" and event.name == "escape" then
    SHORTCUTS.pause(view)
  end
end

return ui

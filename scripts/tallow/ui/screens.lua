-- Shows the open screen through its own draw, input and update, and sends the moves that they make.

local engine = require "tallow.engine"
local keys = require "tallow.ui.keys"
local mistakes = require "tallow.mistakes"
local player = require "tallow.player"
local registry = require "tallow.registry"
local typed = require "tallow.ui.typed"
local wordle_board = require "tallow.ui.wordle"

local screens = {}

---@param screen tallow.Record
---@return table its functions; one with no draw is shown as its description and a line to type on
local function face(screen)
  if screen.spec.draw then
    return screen.spec
  end
  return screen.id == "wordle" and engine.is_library(screen.file) and wordle_board or typed
end

---Calls one of the open screen's functions, with a scratch table that lasts as long as the screen is open.
---@param view tallow.View
---@param field string
---@param event? tallow.Event
---@return boolean moved
local function call(view, field, event)
  local id, board, moves = player.screen()
  local screen, open = registry.screens[id], view.screen
  if not screen then
    return false
  end
  if not open or open.id ~= id or moves == 0 and open.moved then
    open = { id = id, scratch = {} }
    view.screen = open
  end
  local hook = face(screen)[field]
  if not hook then
    return false
  end
  local outer = engine.rescope(screen.room)
  local move = hook(board, open.scratch, event)
  engine.rescope(outer)
  if field == "update" then
    player.redraw()
  end
  if field == "draw" or not move or not moves then
    return false
  end
  if type(move) ~= "string" and type(move) ~= "number" then
    mistakes.blame(screen, field, ("%s gave %s, and a move is a string"):format(field, mistakes.describe(move)))
  end
  open.moved = true
  player.answer(tostring(move), face(screen) == typed)
  return true
end

---@return boolean whether the open screen is only a list of outcomes to choose from
function screens.is_menu()
  local screen = registry.screens[player.screen()]
  return screen ~= nil and not screen.spec.draw and #player.choices() > 0
end

---@return boolean whether the open screen has one of the library's faces
function screens.is_built_in()
  local screen = registry.screens[player.screen()]
  return screen ~= nil and not screen.spec.draw
end

---@param view tallow.View
function screens.draw(view)
  call(view, "draw")
end

---@param view tallow.View
function screens.update(view)
  call(view, "update")
end

---@param view tallow.View
---@return table? the part of the screen in which a notice hides least of the open Wordle board
function screens.space_for_notices(view)
  local screen = view.screen and registry.screens[view.screen.id]
  return screen and face(screen) == wordle_board and view.screen.scratch.margin or nil
end

---Moves the focus by the keys. A click on an area, or Enter or A on one reached by them, becomes a "press" of its id.
---@param event tallow.Event
---@param intent? string
---@param in_one_row? boolean up and down go sideways where they would go nowhere
function screens.interpret(event, intent, in_one_row)
  local _, _, pointing = input.pointer()
  local direction, focus = keys.directions[intent], input.focus()
  if direction and direction.side then
    player.move_focus(direction.dx, direction.dy)
    if focus and input.focus() == focus and direction.dy ~= 0 and in_one_row then
      player.move_focus(direction.dy, 0)
    end
  end
  if event.kind == "text" and not pointing then
    input.focus(false)
  end
  local confirmed = intent == "confirm" and (not pointing or keys.device(event.name) == "pad")
  if focus and (confirmed or event.kind == "click" and event.name == "left") then
    event.kind, event.name = "press", focus
  end
end

---@param view tallow.View
---@param event tallow.Event
---@param intent? string
---@return boolean moved
function screens.input(view, event, intent)
  screens.interpret(event, intent)
  return call(view, "input", event)
end

return screens

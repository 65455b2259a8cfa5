-- Playing a screen. Its moves are logged answers, so it can be saved, reloaded and solved like a menu.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local objects = require "tallow.objects"

local LAST_LOOK_TICKS = 90

---Calls one of a screen's functions, which may change the board and nothing else.
---@param screen tallow.Record
---@param field string
---@param ... any
---@return any, any
local function call(screen, field, ...)
  local read = (field == "start" or field == "move") and engine.read_with_dice or engine.read
  if screen.spec[field] then
    return read(field, screen.room, screen.spec[field], ...)
  end
end

---@param screen tallow.Record
---@return table<string, boolean>? set, table[]? options
local function named_outcomes(screen)
  local outcomes = screen.spec.outcomes
  if type(outcomes) ~= "table" then
    return nil
  end
  local set, options = {}, {}
  for i, name in ipairs(outcomes) do
    if type(name) ~= "string" then
      mistakes.blame(screen, "outcomes", "an outcome's name must be a string")
    end
    set[name], options[i] = true, { id = name, text = engine.translate(name) }
  end
  return set, options
end

---@param screen tallow.Record
---@param board table
---@param settings any
---@return (fun(): table<string, table>?)? the moves that lead to each outcome
local function routes(screen, board, settings)
  local outcomes = screen.spec.outcomes
  if not outcomes then
    return nil
  end
  return function()
    if type(outcomes) == "function" then
      return (call(screen, "outcomes", board, settings))
    end
    local moves = {}
    for _, name in ipairs(outcomes) do
      moves[name] = { name }
    end
    return moves
  end
end

objects.method({ "screen" }, "play", function(screen, settings)
  engine.acting("play")
  local spec, moves = screen.spec, 0
  local named, options = named_outcomes(screen)
  local board = call(screen, "start", settings) or {}
  if type(board) ~= "table" then
    mistakes.blame(screen, "start", "start must return a table, the board")
  end
  while true do
    local move = engine.ask {
      screen = screen.id,
      board = board,
      moves = moves,
      text = call(screen, "describe", board) or named and spec.move and api.tr("Outcomes: {names}.", {
        names = table.concat(spec.outcomes, ", "),
      }),
      options = not spec.move and options or nil,
      outcomes = routes(screen, board, settings),
    }
    if not spec.move or named and named[move] then
      return move
    end
    local outcome, message = call(screen, "move", board, move, settings)
    if message then
      engine.report("note", tostring(message))
    end
    if outcome ~= nil and named and not named[outcome] then
      mistakes.blame(
        screen,
        "move",
        ("move gave %s, which is not among its outcomes"):format(mistakes.describe(outcome))
      )
    end
    if outcome ~= nil then
      if message then
        engine.show_board(screen.id, board, LAST_LOOK_TICKS)
      end
      return outcome
    end
    moves = moves + 1
  end
end)

api.screen "ask" {
  start = function(question)
    return { question = question }
  end,
  describe = function(board)
    return board.question
  end,
  move = function(_, answer)
    return answer
  end,
}

function api.ask(question, values)
  engine.acting("ask")
  local answer = api.screens.ask:play(api.tr(question, values))
  return answer ~= "" and answer or nil
end

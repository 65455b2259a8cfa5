---@meta
-- # Screens and minigames

---```lua
---screen "dial" {
---  start = function(target) return { at = 0, target = target } end,
---  describe = function(board) return "The dial is at " .. board.at .. ". Type turn or leave." end,
---  move = function(board, move)
---    if move == "leave" then return "left" end
---    board.at = (board.at + 1) % 4
---    return board.at == board.target and "open" or nil, "Click."
---  end,
---  outcomes = { "open", "left" },
---  draw = function(board) draw.text("The dial is at " .. board.at, 20, 20) end,
---  input = function(_, _, event)
---    if event.kind == "click" then return event.name == "left" and "turn" or "leave" end
---  end,
---}
---```
---Declares a screen of your own. Its *board* is plain data that only `move` changes, and each move
---is a logged string, so a screen saves, reloads and plays in the terminal like a menu. None of its
---functions may change state: the handler does that with the outcome. A screen named `"wordle"` or
---`"ask"` replaces the library's.
---@param id string
---@return fun(fields: tallow.ScreenFields): tallow.Screen
function screen(id) end

---@class tallow.ScreenFields
---@field start? fun(settings: any): table Makes the board.
---@field move? fun(board: table, move: string, settings: any): any, string? Applies a move. It returns the outcome, or nil to go on, and a line for the terminal. Without it, the move is the outcome.
---@field describe? fun(board: table): string What the terminal shows when it opens.
---@field outcomes? string[]|fun(board: table, settings: any): table<string, table>? Every way that it can end. With a list, an outcome's name is a move that ends it so, in the terminal and in walkthroughs, and the solver takes each to be possible. A function gives the moves for each, with `known = false` if the player cannot know them yet. With neither, the solver proves nothing.
---@field draw? fun(board: table, view: table) Draws with `draw`. `view` is a table for what is not saved, such as a cursor.
---@field input? fun(board: table, view: table, event: tallow.Event): string? Takes a click or a key, and may return a move.
---@field update? fun(board: table, view: table): string? Runs every tick, and may return a move.
---@field name? tallow.Name
---@field data? any

---```lua
---if screens.safe:play() == "open" then gain "coin" end
---```
---Screens, by id.
---@type table<string, tallow.Screen>
screens = nil

---@class tallow.Screen
local screen = {}

---```lua
---say(screens.safe:play { difficulty = 2 })
---```
---Shows it until it ends, and returns the outcome.
---@param settings? any Given to `start`, `move` and `outcomes`.
---@return any
function screen:play(settings) end

-- # Wordle

wordle = {}

---```lua
---if wordle.play { answer = "ember", known = state.gate_open } then win "treasure" end
---```
---Shows the board, and returns whether it was solved. A refused guess costs no try; Esc or an empty line leaves.
---@param settings tallow.WordleFields
---@return boolean solved
---@return string[]? guesses With `history`.
function wordle.play(settings) end

---@class tallow.WordleFields
---@field answer string From 1 to 32 letters, in any alphabet.
---@field tries? integer Default: 6.
---@field known? boolean Tells the solver whether the player can know the word yet. Default: true.
---@field words? string[] The guesses allowed, besides the answer. Default: any of the right length.
---@field hard? boolean Every hint revealed must be used.
---@field keys? string[] The rows of the on-screen keyboard. Default: the language's alphabet, and any other letters in `words`. If the answer has a letter beyond those, it comes among many others.
---@field language? string Whose [rules](#letterrules) compare the letters. Default: the game's `language`, or the player's if `tr` translated the answer.
---@field ignore_accents? boolean Makes é the same as e.
---@field guesses? string[] Rows that are already filled, to go on with an unfinished board.
---@field history? boolean Returns the guesses too. The solver cannot prove a game that reaches this.

---```lua
---wordle.play { answer = wordle.daily { "ember", "flame", "spark" } }
---```
---Picks the word for `today()`. Every word has its day before one repeats.
---@param words string[]
---@return string
function wordle.daily(words) end

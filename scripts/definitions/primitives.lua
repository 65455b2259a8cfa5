---@meta
-- # Primitives
-- These need no game: they work while loading, in any handler and in `tallow lua`.

---```lua
---assert(wordle.score("babes", "abbby") == "YYGBB")
---```
---Marks each letter of the guess: G right place, Y elsewhere, B absent. Exact matches are taken out
---first, and each remaining letter of the answer is used once, left to right. Letter case does not
---matter; unequal lengths are an error.
---@param answer string
---@param guess string
---@param rules? tallow.LetterRules
---@return string
function wordle.score(answer, guess, rules) end

---```lua
---assert(wordle.exact("babes", "abbby") == "__G__")
---```
---The exact matches alone.
---@param answer string
---@param guess string
---@param rules? tallow.LetterRules
---@return string
function wordle.exact(answer, guess, rules) end

---```lua
---assert(wordle.fold "café" == "CAFÉ")
---```
---The form in which words are compared and shown.
---@param word string
---@param rules? tallow.LetterRules
---@return string
function wordle.fold(word, rules) end

---```lua
---assert(#wordle.letters "café" == 4)
---```
---The letters of the folded word, as a reader counts them.
---@param word string
---@param rules? tallow.LetterRules
---@return string[]
function wordle.letters(word, rules) end

---```lua
---local letter, position = wordle.ignored("ember", { "eagle" }, "flame")
---assert(letter == "E" and position == 1)
---```
---Hard mode's test: a letter that earlier guesses revealed and this one ignores, with its position if that is known.
---@param answer string
---@param earlier string[]
---@param guess string
---@param rules? tallow.LetterRules
---@return string? letter
---@return integer? position
function wordle.ignored(answer, earlier, guess, rules) end

---Which letters count as the same. Turkish and Azerbaijani keep i and ı apart, and Greek capitals have no stress marks.
---@class tallow.LetterRules
---@field language? string A code such as `"tr"`. Default: the game's `language`.
---@field ignore_accents? boolean Makes é the same as e. A letter that the language counts as its own, such as the Spanish ñ, stays.

grid = {}

---@class tallow.Grid

---```lua
---local maze = grid.new [[
---  ..#
---  ...]]
---assert(paths.find(maze, 1, 1, 3, 2))
---```
---Makes a grid from lines, in which `#` blocks and all else, a space too, is open. If there are several and
---all are indented, by a tab or two spaces or more, the indentation that they share is removed.
---@param rows string
---@return tallow.Grid
function grid.new(rows) end

paths = {}

---```lua
---local steps, cost = paths.find(grid.new "...", 1, 1, 3, 1)
---assert(steps[2].x == 3 and cost == 2)
---```
---A shortest way, without the start, and its cost; nil if there is none. A diagonal costs √2 and never cuts a corner.
---@param g tallow.Grid
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options? { diagonal: boolean? }
---@return { x: integer, y: integer }[]? steps
---@return number? cost
function paths.find(g, x1, y1, x2, y2, options) end

---```lua
---assert(paths.flood(grid.new "..#.", 1, 1):at(4, 1) == nil)
---```
---A field of the number of steps to each tile, or nil where there is no way.
---@param g tallow.Grid
---@param x integer
---@param y integer
---@return tallow.Field
function paths.flood(g, x, y) end

fog = {}

---```lua
---assert(fog.view(grid.new ".....", 1, 1, { clear = 2, dim = 4 }):at(3, 1) == 0.5)
---```
---A field of 0, 0.5 or 1: straight-line distance below `clear` (default 3), below `dim` (default 5),
---or beyond. With `walls`, what is out of sight is 1; sight between open tiles is symmetric.
---@param g tallow.Grid
---@param x integer
---@param y integer
---@param options? { clear: number?, dim: number?, walls: boolean? }
---@return tallow.Field
function fog.view(g, x, y, options) end

---@class tallow.Field
local field = {}

---```lua
---assert(paths.flood(grid.new "...", 1, 1):at(3, 1) == 2)
---```
---The field's value on a tile.
---@param x integer
---@param y integer
---@return number?
function field:at(x, y) end

-- # From newer Lua
-- Scripts are Lua 5.1: see [The Lua dialect](lua.md).

utf8 = {}

---```lua
---assert(utf8.len "né" == 2)
---```
---The number of characters; or nil and the position of the first bad byte.
---@param text string
---@param from? integer
---@param to? integer
---@return integer?, integer?
function utf8.len(text, from, to) end

---```lua
---assert(utf8.char(110, 233) == "né")
---```
---The string of those code points.
---@param ... integer
---@return string
function utf8.char(...) end

---```lua
---for position, code in utf8.codes "né" do print(position, code) end
---```
---Loops over each character's position and code point.
---@param text string
---@return fun(): integer, integer
function utf8.codes(text) end

---```lua
---assert(utf8.codepoint("né", 2) == 233)
---```
---The code points of the characters that start between two byte positions.
---@param text string
---@param from? integer
---@param to? integer
---@return integer ...
function utf8.codepoint(text, from, to) end

---```lua
---assert(utf8.offset("née", 3) == 4)
---```
---The byte position at which character n starts.
---@param text string
---@param n integer
---@param from? integer
---@return integer?
function utf8.offset(text, n, from) end

---```lua
---assert(select("#", table.unpack { 1, 2 }) == 2)
---```
---The same as `unpack`.
---@param list table
---@param from? integer
---@param to? integer
---@return any ...
function table.unpack(list, from, to) end

---```lua
---assert(table.pack(1, nil, 3).n == 3)
---```
---A table of its arguments, with their number in `n`.
---@param ... any
---@return table
function table.pack(...) end

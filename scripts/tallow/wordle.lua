-- `wordle.play`: the rules of the board, written as any game's own screen would be.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local schema = require "tallow.schema"
local shapes = require "tallow.shapes"

local wordle, tr = api.wordle, api.tr

local LONGEST_WORD, MOST_TRIES = 32, 32

local FIELDS = schema.fields.wordle

---@param words string[]
---@param guess string
---@param rules tallow.LetterRules
---@return boolean
local function listed(words, guess, rules)
  for _, word in ipairs(words) do
    if wordle.fold(word, rules) == guess then
      return true
    end
  end
  return false
end

---@param board table
---@return string[]
local function guesses(board)
  local words = {}
  for i, row in ipairs(board.rows) do
    words[i] = table.concat(row.letters)
  end
  return words
end

---@param board table
---@param guess string
---@param settings table
---@return string? why the guess does not count
local function objection(board, guess, settings)
  if #wordle.letters(guess, settings) ~= board.length then
    return tr({ "The word has {n} letter.", "The word has {n} letters." }, { n = board.length })
  elseif guess == wordle.fold(settings.answer, settings) then
    return nil
  elseif settings.words and not listed(settings.words, guess, settings) then
    return tr("{word} is not in the word list.", { word = guess })
  elseif settings.hard then
    local letter, position = wordle.ignored(settings.answer, guesses(board), guess, settings)
    if position then
      return tr("Letter {position} must be {letter}.", { position = position, letter = letter })
    end
    if letter then
      return tr("The guess must use {letter}.", { letter = letter })
    end
  end
end

---@param settings table
---@param guess string
---@return table
local function row_for(settings, guess)
  return { letters = wordle.letters(guess, settings), marks = wordle.score(settings.answer, guess, settings) }
end

api.screen "wordle" {
  start = function(settings)
    local letters, rows = wordle.letters(settings.answer, settings), {}
    for i, guess in ipairs(settings.guesses or {}) do
      rows[i] = row_for(settings, guess)
    end
    local keys = settings.keys or engine.keyboard(settings.answer, settings.words, settings)
    local rules = { language = settings.language, ignore_accents = settings.ignore_accents }
    return { length = #letters, tries = settings.tries or 6, rows = rows, keys = keys, rules = rules }
  end,

  describe = function(board)
    local lines = { tr("Guess the word. Letters: {length}. Tries: {tries}. An empty line leaves.", board) }
    lines[2] = tr "G is the right place, Y is elsewhere, B is absent."
    for i, word in ipairs(guesses(board)) do
      lines[i + 2] = word .. " " .. board.rows[i].marks
    end
    return table.concat(lines, "\n")
  end,

  move = function(board, typed, settings)
    local guess, said = wordle.fold(typed, settings), nil
    if guess == "" then
      board.outcome = "left"
    else
      board.message = objection(board, guess, settings)
      if board.message then
        return nil, board.message
      end
      table.insert(board.rows, row_for(settings, guess))
      local marks = board.rows[#board.rows].marks
      board.outcome = not marks:find("[^G]") and "solved" or #board.rows >= board.tries and "failed" or nil
      said = guess .. " " .. marks
    end
    return board.outcome and { solved = board.outcome == "solved", guesses = guesses(board) }, said
  end,

  -- A script that is told the guesses has more ways to go on than can be listed.
  outcomes = function(_, settings)
    if settings.history then
      return nil
    end
    return { solved = { settings.answer, known = settings.known }, unsolved = { "" } }
  end,
}

---@param settings table
local function check(settings)
  mistakes.expect(type(settings) == "table", "wordle.play", 'a table, as in { answer = "ember" }', settings)
  for field, value in pairs(settings) do
    local shape = FIELDS[field]
    if not shape then
      engine.fail(('wordle.play: unknown field "%s"'):format(tostring(field)), schema.field_hint(FIELDS, field))
    end
    mistakes.expect(engine.fits(shape, value), "wordle.play", ("%s to be %s"):format(field, shape.expected), value)
  end
  local answer, tries = settings.answer, settings.tries or 6
  local length = answer and not answer:find("^[%s/]") and not answer:find("%s$") and #wordle.letters(answer, settings)
    or 0
  mistakes.expect(length > 0 and length <= LONGEST_WORD, "wordle.play", "an answer of 1 to 32 letters", answer)
  mistakes.expect(tries % 1 == 0 and tries >= 1 and tries <= MOST_TRIES, "wordle.play", "1 to 32 tries", tries)
  for _, field in ipairs { "words", "keys", "guesses" } do
    local stray = engine.first_non_string(settings[field] or {})
    mistakes.expect(stray == nil, "wordle.play", field .. " to be a list of strings", stray)
  end
  for i, guess in ipairs(settings.guesses or {}) do
    mistakes.expect(#wordle.letters(guess, settings) == length, "wordle.play", "guesses as long as the answer", guess)
    local open = i < tries and wordle.fold(guess, settings) ~= wordle.fold(answer, settings)
    mistakes.expect(open, "wordle.play", "guesses that leave the board unfinished", guess)
  end
end

function wordle.play(settings)
  engine.acting("wordle.play")
  check(settings)
  if not settings.language and engine.source_of(settings.answer) ~= settings.answer then
    settings = shapes.extend(settings, { language = engine.language() })
  end
  local result = api.screens.wordle:play(settings)
  if type(result) ~= "table" then
    return result == "solved"
  end -- a game's own "wordle" screen
  if settings.history then
    return result.solved, result.guesses
  end
  return result.solved
end

---Days since 1 March of the year 0.
---@param date string
---@return integer
local function day_number(date)
  local year, month, day = date:match("(%d+)-(%d+)-(%d+)")
  local y, m = tonumber(year) - (tonumber(month) < 3 and 1 or 0), (tonumber(month) + 9) % 12
  local floor = math.floor
  return y * 365 + floor(y / 4) - floor(y / 100) + floor(y / 400) + floor((m * 306 + 5) / 10) + tonumber(day) - 1
end

function wordle.daily(words)
  engine.acting("wordle.daily")
  mistakes.expect(type(words) == "table" and #words > 0, "wordle.daily", "a list of words", words)
  local STRIDE = 1000003 -- a prime above any list's length, so every word has its day before one repeats
  return words[day_number(api.today()) * STRIDE % #words + 1]
end

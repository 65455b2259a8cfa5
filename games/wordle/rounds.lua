-- Daily and free play, and their statistics. A board that is left unfinished waits for the player.

local calendar = require "calendar"
local words = require "words"

local TRIES = 6
local PRAISE = {
  "In one! I shall be counting the spoons.",
  "Two. You have done this before.",
  "Three. Very tidy.",
  "Four. A respectable number.",
  "Five. I had begun to hope.",
  "Six. Mop your brow.",
}

local function no_rounds()
  return { played = 0, won = 0, streak = 0, best = 0, by_tries = { 0, 0, 0, 0, 0, 0 }, latest = 0 }
end

state {
  hard = false,
  -- The board in progress in each mode, as { answer, hard, guesses }, or false.
  boards = { daily = false, free = false },
  statistics = { daily = no_rounds(), free = no_rounds() },
  -- The latest date on which a daily word was begun, and the latest on which one was found.
  begun_on = "",
  won_on = "",
}

local rounds = {}

---@param totals table
---@param tries integer 0 for a loss
local function count(totals, tries)
  totals.played, totals.latest = totals.played + 1, tries
  totals.streak = tries > 0 and totals.streak + 1 or 0
  totals.best = math.max(totals.best, totals.streak)
  if tries > 0 then
    totals.won = totals.won + 1
    totals.by_tries[tries] = totals.by_tries[tries] + 1
  end
end

---A board is played by the rules in force at its first guess.
---@param mode "daily"|"free"
---@return boolean? solved nil if the player left it unfinished
local function play(mode)
  local board = state.boards[mode]
  if #board.guesses == 0 then
    board.hard = state.hard
  end
  local answer = board.answer
  local solved, guesses = wordle.play {
    answer = answer,
    tries = TRIES,
    words = words.allowed,
    hard = board.hard,
    guesses = board.guesses,
    history = true,
  }
  board.guesses = guesses
  if not solved and #board.guesses < TRIES then
    return nil
  end
  local tries = solved and #board.guesses or 0
  count(state.statistics[mode], tries)
  state.boards[mode] = false
  if solved then
    play_sound "success"
    actors.host:say(PRAISE[tries])
  else
    play_sound "failure"
    actors.host:say("The word was {word}.", { word = answer })
  end
  return solved
end

---Ends the daily streak if a day has been missed. A daily board that was begun and abandoned is a loss.
local function catch_up()
  local date, board = today(), state.boards.daily
  if board and state.begun_on < date then
    if #board.guesses > 0 then
      count(state.statistics.daily, 0)
    end
    state.boards.daily = false
  end
  if state.won_on < calendar.day_before(date) then
    state.statistics.daily.streak = 0
  end
end

---@param mode "daily"|"free"
function rounds.show_statistics(mode)
  catch_up()
  screens.statistics:play(mode)
end

function rounds.daily()
  catch_up()
  if state.begun_on < today() then
    state.begun_on = today()
    state.boards.daily = { answer = wordle.daily(words.answers), guesses = {} }
  elseif not state.boards.daily then
    return actors.host:say "One word a day. Come back tomorrow, or try free play."
  end
  local solved = play "daily"
  if solved then
    state.won_on = state.begun_on
  end
  if solved ~= nil then
    rounds.show_statistics "daily"
  end
end

function rounds.free()
  if not state.boards.free then
    state.boards.free = { answer = words.answers[math.random(#words.answers)], guesses = {} }
  end
  play "free"
end

function rounds.switch_hard_mode()
  state.hard = not state.hard
  play_sound "click"
  actors.host:say(
    state.hard and "Hard mode: from your next word, every hint must be used."
      or "As you were: from your next word, guess what you like."
  )
end

return rounds

-- The host's topics are the main menu, and the furniture does the same jobs.

local rounds = require "rounds"

local function show_statistics()
  rounds.show_statistics "daily"
end

local function open_scorer()
  screens.scorer:play()
end

local function explain()
  card "Guess the word in six tries. Every guess must be a real word of five letters."
  card "A green square is in the right place. A yellow disc belongs elsewhere. A struck letter is absent."
  card "A letter is marked only as many times as the word has it, and exact matches come first."
end

sprite "word_board" {
  palette = { f = "#ad764b", s = "#603836", k = "#1a1423", g = "#6fae5a", y = "#fbd75b", n = "#54506a" },
  [[
    .kkkkkkkkkkkkkk.
    kffffffffffffffk
    kfkkkkkkkkkkkksk
    kfknnkyyknnknnsk
    kfknnkyyknnknnsk
    kfkkkkkkkkkkkksk
    kfkggknnkyyknnsk
    kfkggknnkyyknnsk
    kfkkkkkkkkkkkksk
    kfkggkggkggkggsk
    kfkggkggkggkggsk
    kfsssssssssssssk
    .kkfskkkkkkfskk.
    ..kfsk....kfsk..
    ..kfsk....kfsk..
    ..kkkk....kkkk..]],
}

room "parlour" {
  name = "The parlour",
  tiles = { ["."] = "wood", ["="] = "carpet" },
  map = [[
    ###############
    ###############
    #12.c.b.h.C.34#
    #.....===.....#
    #.d...===...s.#
    #.....===.....#
    #.....===.....#
    #.l...===..tk.#
    #.............#
    ###############]],

  actor "host" {
    at = "h",
    name = "The Lexicographer",
    sprite = "wizard",
    color = "#d5f1f7",
    look = "He knows eleven thousand words, and all of them are the same length.",
    topics = {
      topic "daily" { name = "Today's word", reply = rounds.daily },
      topic "free" { name = "Free play", reply = rounds.free },
      topic "hard" {
        name = function()
          return state.hard and "Hard mode: on" or "Hard mode: off"
        end,
        reply = rounds.switch_hard_mode,
      },
      topic "statistics" { name = "Statistics", reply = show_statistics },
      topic "scorer" { name = "Scorer", reply = open_scorer },
      topic "rules" { name = "How to play", reply = explain },
    },
  },

  thing "board" {
    at = "b",
    name = "today's word",
    sprite = "word_board",
    look = "A new word every day, and the same one for everybody.",
    use = rounds.daily,
  },
  thing "free" {
    at = "1",
    name = "shelf of spare words",
    sprite = "bookshelf",
    look = "As many words as I have time for.",
    use = rounds.free,
  },
  thing "lever" {
    at = "l",
    name = "hard mode lever",
    sprite = function()
      return state.hard and "lever_pulled" or "lever"
    end,
    look = "With this pulled, a hint is an order.",
    use = rounds.switch_hard_mode,
  },
  thing "ledger" { at = "d", sprite = "desk", look = show_statistics, use = show_statistics },
  thing "scorer" {
    at = "s",
    name = "scoring globe",
    sprite = "globe",
    look = "Give it any answer and any guess, and it marks one against the other.",
    use = open_scorer,
  },

  thing "short" { at = "2", name = "shelf of short words", sprite = "bookshelf", look = "Some are not for company." },
  thing "long" { at = "3", name = "shelf of long words", sprite = "bookshelf", look = "Superfluous." },
  thing "plurals" { at = "4", name = "shelf of plurals", sprite = "bookshelf", look = "Allowed, but never right." },
  thing "candles" { at = "c", sprite = "candelabra", look = "LIGHT. A fair second guess." },
  thing "more_candles" { at = "C", name = "more candles", sprite = "candelabra", look = "FLAME. Two vowels." },
  thing "window" { at = { 4, 2 }, look = "Outside, people are using words of any length they please." },
  thing "banner" { at = { 8, 2 }, look = "The family motto is ADIEU. It gets the vowels out of the way." },
  thing "portrait" { at = { 12, 2 }, look = "His mother. She always opened with CRANE." },
  thing "table" { at = "t", look = "TABLE. He chose the furniture with care." },
  thing "chair" { at = "k", look = "CHAIR. There used to be a sofa, but it didn't fit." },
}

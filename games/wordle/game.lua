-- Five Letters: a whole Wordle game. The rules are in rounds.lua, and the menu is in parlour.lua.

game {
  id = "five-letters",
  title = "Five Letters",
  version = 1,
  start = "parlour",
  start_at = { 8, 5 },
  icon = "word_board",
  interface = "one_click",
  title_screen = "title",
  keep = { "statistics", "boards", "begun_on", "won_on", "hard" },
  credits = { { "Words", "From SCOWL, by Kevin Atkinson and others" }, "Made with Tallow" },
  hints = function()
    return { "Talk to the Lexicographer for a word.", "Open with a word that has several vowels." }
  end,

  on_start = function()
    actors.host:say "I have a word of five letters in mind. You have six tries."
    actors.host:open_topics()
  end,

  take = "Guests take turns here, and nothing else.",
  use = "It has no bearing on the word.",
  talk = "It doesn't say a word, let alone the right one.",
}

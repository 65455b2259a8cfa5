-- A choice, and an exit that stays hidden until it is found.

state { passage_open = false }

local function pull_a_book()
  local book = choose { "Great Excuses, Volume IX", "Paying Your Way", "Lying Still for Pleasure and Profit", "None" }
  if book == 1 then
    say "It falls open at 'The dog ate my treasury'."
  end
  if book == 3 then
    say "Heavily underlined, with gravy on it."
  end
  if book ~= 2 then
    return
  end
  play_sound "door"
  state.passage_open = true
  say "Never been opened. The whole bookcase sinks into the floor!"
  actors.monk:say "Shh."
end

room "library" {
  name = "The library",
  tiles = { ["."] = "wood", ["="] = "carpet" },
  map = [[
    #############
    #############
    #123.c.4S5.6#
    #...........#
    #.m..===....#
    #.d..===..g.#
    #....===....#
    #x.......th.#
    ######G######]],

  on_enter = function()
    state.corporal_gone = true
  end,

  actor "monk" {
    at = "m",
    name = "Brother Quire",
    color = "#d4a468",
    look = "The librarian. He has taken a vow of other people's silence.",
    with = {
      bill = function(self)
        self:say "Overdue? How dreadful. What is the fine?"
      end,
    },
    topics = {
      topic "hello" { ask = "Hello.", once = true, reply = "SHH! ... Forgive me. I get so few chances." },
      topic "passage" {
        ask = "Is there a secret passage in here?",
        when = function()
          return not state.passage_open
        end,
        reply = "I couldn't say. Nor could I say why the Finance shelf has a draught.",
      },
      topic "lock" {
        ask = "How does the vault's lock work?",
        reply = function(self)
          self:say "You offer it a word. Green is the right letter in the right place. Yellow is right, but misfiled."
          self:say "Six tries, and then it forgets you ever asked. It was built for this family."
        end,
      },
    },
  },

  thing "finance" {
    at = "S",
    name = "Finance shelf",
    sprite = "secret_shelf",
    shown = function()
      return not state.passage_open
    end,
    look = "One of these books is suspiciously clean.",
    use = pull_a_book,
    take = pull_a_book,
  },

  exit "passage" {
    at = "S",
    to = "treasury",
    name = "secret passage",
    sprite = "stairs_down",
    shown = function()
      return state.passage_open
    end,
    look = "There's a sign: SECRET PASSAGE. MIND THE STEP.",
  },

  thing "history" {
    at = "1",
    name = "History shelf",
    sprite = "bookshelf",
    look = "It repeats itself. They've two of each.",
  },
  thing "law" { at = "2", name = "Law shelf", sprite = "bookshelf_b", look = "Loopholes, A to K." },
  thing "more_law" { at = "3", name = "second Law shelf", sprite = "bookshelf_c", look = "Loopholes, L to Z." },
  thing "fiction" { at = "4", name = "Fiction shelf", sprite = "bookshelf_b", look = "The royal tax returns." },
  thing "poetry" { at = "5", name = "Poetry shelf", sprite = "bookshelf_c", look = "Owed to a Nightingale." },
  thing "travel" {
    at = "6",
    name = "Travel shelf",
    sprite = "bookshelf",
    look = "Countries that won't send you back.",
  },
  thing "desk" { at = "d", look = "The loans register. Every book here belongs to another library." },
  thing "globe" {
    at = "g",
    look = "He was very upset to learn that it is round, and they can come at him from behind.",
  },
  thing "candles" {
    at = "c",
    sprite = "candelabra",
    look = "Our reading range. Guaranteed not to give away the ending.",
  },
  thing "window" { at = { 5, 2 }, look = "Daylight. Free, and therefore the King's favourite." },
  thing "table" { at = "t", look = "A table of contents. Somebody has sold the contents." },
  thing "chair" { at = "h", look = "The Chair of Economics. One leg is short." },
  thing "crate" { at = "x", look = "RETURNS. Empty, and rather dusty." },

  exit "door" { at = "G", to = "gallery", name = "gallery door", look = "It has been trained not to creak." },
}

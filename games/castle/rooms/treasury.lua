-- A Wordle lock, and two endings.

state { vault_open = false }

local function settle_up()
  local king, ghost = actors.king, actors.ghost
  cutscene(function()
    play_sound "unlock"
    state.vault_open = true
    wait(0.8)
    king:move("S", "treasury")
    king:walk "k"
    king:face "east"
    walk { 6, 5 }
    hero:face(king)
    king:say "THAT was it! No wonder we blocked it out."
    ghost:move("g", "treasury")
    play_sound "coins"
    ghost:say "Allow me. Four hundred and ten, eleven, twelve crowns... and eightpence."
    say "It's a penny short."
    king:say "We feel a chill. We see a tunnel, and a bright light..."
    say "That's one of ours, too."
  end)
  if choose { "Forget the penny.", "I'll take the goose instead." } == 1 then
    ghost:say "Written off! It BALANCES! Oh, I'm going to have such a lie-in."
    card "Wren was made a Dame, for services to the Crown. The ceremony was lit by four hundred candles."
    card "On credit."
    win "paid"
  end
  king:say "You would DO that? For us?"
  ghost:say "One goose, one penny. It BALANCES!"
  play_sound "honk"
  card "The goose became the chandler's Head of Collections."
  card "Nobody in the kingdom was ever late again."
  win "goose"
end

room "treasury" {
  name = "The treasury",
  music = false,
  tiles = { ["."] = "marble", ["="] = "carpet" },
  map = [[
    ###########
    ###########
    #a..===..A#
    #...===...#
    #p.k===g.P#
    #...===...#
    #c..===.n.#
    #####S#####]],

  thing "vault" {
    at = { 6, 2 },
    name = "vault door",
    sprite = function()
      return state.vault_open and "vault_open" or "vault"
    end,
    look = "Five dials of letters, and eleven years of kick marks.",
    with = { bill = "It's the first one here that hasn't made an excuse." },
    use = function()
      say(state.read_diary and "She waits at the back door, with a bill..." or "The King's diary would help with this.")
      if wordle.play { answer = tr { "goose", context = "password, five letters" }, known = state.read_diary } then
        return settle_up()
      end
      say(state.read_diary and "Who did I have to bribe to get into the kitchen?" or "I'd better find that diary.")
    end,
  },

  thing "notes" {
    at = "n",
    name = "list of guesses",
    sprite = "desk",
    look = "The King's attempts: MONEY, CROWN, OSRIC, PLEEZ.",
  },
  thing "chest" {
    at = "c",
    name = "petty cash",
    sprite = "chest_open",
    look = "One button. That is extremely petty.",
  },
  thing "armour" {
    at = "a",
    name = "left sentry",
    sprite = "armour",
    look = "This one always tells the truth. It's empty.",
  },
  thing "liar" {
    at = "A",
    name = "right sentry",
    sprite = "armour",
    look = "This one always lies. It says it's been paid.",
  },
  thing "pillar" { at = "p", look = "He has banged his head on this one." },
  thing "column" { at = "P", sprite = "pillar", look = "And then, for a change, on this one." },
  thing "torch" { at = { 4, 2 }, look = "Who keeps lighting these?" },
  thing "sconce" {
    at = { 8, 2 },
    sprite = "torch",
    look = "Eleven years in a sealed room. I must find out who makes them.",
  },

  exit "stairs" { at = "S", to = "library", look = "Back to the library. Quietly." },
}

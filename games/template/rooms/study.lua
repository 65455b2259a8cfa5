room "study" {
  name = "The study",

  -- "#" is wall, "." is floor and "@" is the start. Any other character marks a place.
  map = [[
    #####D#####
    #b.......m#
    #.........#
    #.........#
    #....@....#
    #.........#
    ###########]],

  -- A handler can be just a line for the hero to say...
  on_enter = "The door is locked, and it's a lovely day outside.",

  thing "barrel" {
    at = "b",
    look = "Apples. Something glints among them.",
    -- ...or a function. Calls such as say wait until they are done.
    use = function()
      if has "key" or state.door_open then
        return say "Only apples now."
      end
      say "There's a key in here!"
      gain "key"
    end,
  },

  actor "monk" {
    at = "m",
    name = "Brother Ambrose",
    look = "He has the air of a man who has lost something.",
    topics = {
      topic "key" { ask = "Have you seen the key?", reply = "I had it when I went to get an apple." },
      topic "weather" { ask = "Nice day.", reply = "So I am told.", once = true },
    },
  },

  exit "door" {
    at = "D",
    to = "garden",
    -- Fields such as when, sprite and solid can be functions of state.
    when = function()
      return state.door_open
    end,
    sprite = function()
      return state.door_open and "door_open" or "door"
    end,
    refuse = "It's locked.",
    with = {
      key = function()
        consume "key"
        state.door_open = true
        play_sound "unlock"
        say "That's done it."
      end,
    },
  },
}

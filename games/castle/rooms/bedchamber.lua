-- One thing in two states, and the clue to the lock.

state { cat_moved = false, read_diary = false }

local function read_diary()
  if not state.cat_moved then
    return say "The diary is under a cat. I'll have to make it a better offer."
  end
  say "MONDAY. Letter from the chandler. Have had an idea."
  say "And inside the cover: PASSWORD, FIVE LETTERS."
  say "THE ONE CREATURE WE TRULY FEAR. SHE WAITS AT OUR BACK DOOR WITH A BILL."
  say "I'm flattered, but Wren has only four."
  state.read_diary = true
end

tile "under_bed" { solid = true, opaque = false, sprite = "wood_floor" }

room "bedchamber" {
  name = "The royal bedchamber",
  tiles = { ["."] = "wood", ["="] = "carpet", x = "under_bed" },
  map = [[
    ###########
    ###########
    #.W.x.c.F.#
    #.........#
    #...====.k#
    #.d.====..#
    #.h.====..#
    #p.......C#
    #####G#####]],

  on_enter = function()
    state.corporal_gone = true
  end,

  thing "diary" {
    at = "d",
    sprite = function()
      return state.cat_moved and "desk" or "cat_on_diary"
    end,
    name = function()
      return state.cat_moved and "diary" or "cat on a diary"
    end,
    look = read_diary,
    use = read_diary,
    take = function()
      say(state.cat_moved and "I can read it here." or "The cat shows me one claw. Just the one.")
    end,
    talk = function()
      say(state.cat_moved and "Dear diary: pay up." or "It opens one eye, in case I'm a fish.")
    end,
    with = {
      fish = function()
        consume "fish"
        state.cat_moved = true
        say "The cat accepts, and retires to the fire. First official I've met who does what he's paid for."
      end,
    },
  },

  thing "cat" {
    at = { 9, 4 },
    shown = function()
      return state.cat_moved
    end,
    look = "The Chancellor, according to his collar.",
    use = "He purrs. There will be a fee.",
  },

  thing "bed" { at = { 5, 4 }, look = "King-size. It would be.", use = "Nothing under the mattress but a pea." },
  thing "wardrobe" {
    at = "W",
    look = "Full of new clothes, bought from an emperor.",
    use = "It seems to be empty.",
  },
  thing "fireplace" { at = "F", look = "Heated entirely by final demands." },
  thing "candles" { at = "c", sprite = "candelabra", look = "He sleeps with a night light. OUR night light." },
  thing "window" {
    at = { 5, 2 },
    look = "It overlooks the garden. He has drawn a moustache where the goose stands.",
  },
  thing "portrait" {
    at = { 6, 2 },
    sprite = "portrait_lady",
    look = "The Queen. She popped out for change in the spring.",
  },
  thing "stool" { at = "k", look = "The heir to the throne." },
  thing "chair" { at = "h", look = "He has been practising lying still in it." },
  thing "pot" {
    at = "p",
    name = "chamber pot",
    look = "The privy purse.",
    take = "There are limits to what I'll collect.",
  },
  thing "chest" { at = "C", look = "Spare beards, for answering the door.", use = "None of them would suit me." },

  exit "door" { at = "G", to = "gallery", name = "gallery door", look = "Nine bolts, all on this side." },
}

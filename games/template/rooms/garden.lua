room "garden" {
  name = "The garden",
  tiles = { ["."] = "grass", ["#"] = "hedge", ["~"] = "water" },
  map = [[
    ###########
    #.......~~#
    #..c....~~#
    #.........#
    #.........#
    #####D#####]],

  exit "path" { at = "D", to = "study", sprite = false },

  thing "chest" {
    at = "c",
    look = "It says PICNIC on the lid.",
    use = function()
      say "Sandwiches!"
      win "picnic"
    end,
  },
}

-- The contact sheet of the built-in art: a room that holds all of it, and a screen that labels it.

local COLOURS = "kK12345w678abcdeftsmrRoyFgGlLnuUipPzXY"
local WALKERS = "hero monk guard cook king wizard ghost goose placeholder_actor"
local FACINGS = { "south", "east", "north" }
local SMALL = [[
  lamp lit_lamp candle oil key iron_key feather sword shield hammer shovel rope bucket bell coin purse gem ring
  crown book scroll letter map skull potion wine goblet bread cheese apple fish bone mushroom flower
  placeholder_item door door_open gate gate_open stairs stairs_down placeholder_exit barrel crate chest
  chest_open sack pot cask shelf bookshelf wine_rack table desk chair stool throne pillar armour globe gold bones
  cat lever lever_pulled cauldron torch painting portrait portrait_lady window banner cobweb bush rock sign
  flowers fence lilies reeds placeholder_thing]]
local LARGE = "tree tower well fireplace candelabra wardrobe bed long_table"

local TILES = "floor wood marble carpet grass dirt water bridge wall rampart hedge"

local WIDTH, HEIGHT = 45, 30
local sheet = { tiles = { ["."] = "card" }, width = WIDTH, map = {} }
local labels = {}

sprite "card" { "7" }
tile "card" { sprite = "card" }
for i = 1, WIDTH * HEIGHT do
  sheet.map[i] = "."
end

-- Gives each name a cell, in rows. `place` gets the cell's first column and the row above its label.
local function lay_out(names, top, width, height, place)
  local x, y = 1, top + height - 1
  for name in names:gmatch "%S+" do
    if x + width - 1 > WIDTH then
      x, y = 1, y + height
    end
    place(name, x, y - 1)
    table.insert(labels, { name = name, x = x - 1, y = y - 1, width = width })
    x = x + width
  end
  return y + 1
end

local function stand(name, x, y)
  table.insert(sheet, thing(name) { at = { x + 1, y } })
end

local row = lay_out(WALKERS, 1, 5, 3, function(name, x, y)
  for i, facing in ipairs(FACINGS) do
    table.insert(sheet, actor(name .. i) { at = { x + i, y }, sprite = name, facing = facing })
  end
end)
row = lay_out(SMALL, row, 3, 3, stand)
row = lay_out(LARGE, row, 5, 4, function(name, x, y)
  stand(name, x + 1, y)
end)
lay_out(TILES, row, 4, 4, function(name, x, y)
  sheet.tiles[name] = name
  for _, offset in ipairs { 1, 2, 1 - WIDTH, 2 - WIDTH } do
    sheet.map[(y - 1) * WIDTH + x + offset] = name
  end
end)

room "sheet"(sheet)

game {
  id = "sheet",
  start = "sheet",
  start_at = { 1, 1 },
  hero = { sprite = false },
  view = { WIDTH, HEIGHT },
  on_start = function()
    screens.sheet:play()
  end,
}

screen "sheet" {
  outcomes = { "seen" },
  draw = function()
    local width, height = draw.size()
    local tile = width / WIDTH
    local style = { size = tile * 0.36, align = "center" }
    for _, label in ipairs(labels) do
      draw.text(label.name, label.x * tile, label.y * tile, style, label.width * tile, tile)
    end
    local top, swatch = HEIGHT * tile, width / #COLOURS
    draw.box(0, top, width, height - top, "K")
    for i = 1, #COLOURS do
      local colour, x = COLOURS:sub(i, i), (i - 1) * swatch
      draw.box(x, top, swatch, height - top - tile * 1.5, colour)
      draw.text(colour, x, height - tile * 1.3, style, swatch, tile)
    end
  end,
}

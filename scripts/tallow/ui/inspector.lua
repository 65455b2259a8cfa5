-- An author's views of the live game: its tiles, its state and its rooms. A packed game offers none.

local engine = require "tallow.engine"
local pages = require "tallow.ui.pages"
local places = require "tallow.places"
local player = require "tallow.player"
local registry = require "tallow.registry"
local text = require "tallow.text"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

local inspector = {}

local OPEN, BLOCKED, ROUTE = "#49814a50", "#a9344260", "#447db0b0"
local AREA, HOTSPOT, STAND = "#fbd75b", "#f27fd0", "#7fe8f5"

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color string
local function dotted(x1, y1, x2, y2, color)
  local dots = math.min(math.ceil(math.max(math.abs(x2 - x1), math.abs(y2 - y1)) / 2), 100)
  for i = 0, dots - 1 do
    draw.box(x1 + (x2 - x1) * i / dots - 0.5, y1 + (y2 - y1) * i / dots - 0.5, 1, 1, color)
  end
end

---Outlines an area, a hotspot and a place to stand.
---@param key string
local function draw_footprint(key)
  local footprint, x, y, w, h = player.footprint(key), player.box(key)
  local tiles = footprint.tiles
  for i = 1, #tiles, 2 do
    local left, top, size = player.tile_box(tiles[i], tiles[i + 1])
    for _, step in pairs(places.steps) do
      if not engine.is_at(key, tiles[i] + step[1], tiles[i + 1] + step[2]) then
        local dx, dy = math.max(step[1], 0) * (size - 1), math.max(step[2], 0) * (size - 1)
        draw.box(left + dx, top + dy, step[1] == 0 and size or 1, step[2] == 0 and size or 1, AREA)
      end
    end
  end
  for _, corners in ipairs(footprint.polygons) do
    for i = 1, #corners, 2 do
      dotted(corners[i], corners[i + 1], corners[i + 2] or corners[1], corners[i + 3] or corners[2], HOTSPOT)
    end
  end
  if footprint.stand then
    local left, top, size = player.tile_box(footprint.stand[1], footprint.stand[2])
    widgets.brackets(left + 2, top + 2, size - 5, size - 5, STAND)
    dotted(left + size / 2, top + size / 2, x + w / 2, y + h / 2, STAND)
  end
  local label = registry.objects[key].id .. (footprint.flat and " (flat)" or "")
  draw.text(label, x + w / 2, y + h - 5, theme.styles.label)
end

---Shows where one can stand, the last path with each tile's steps from its start, and every id and footprint.
function inspector.draw()
  local room, width, height = engine.here(), draw.size(), player.world_height()
  local left, top = player.tile_at(0, 0)
  local right, bottom = player.tile_at(width - 0.01, height - 0.01)
  local columns, rows = engine.size(room)
  for y = math.max(top, 1), math.min(bottom, rows) do
    for x = math.max(left, 1), math.min(right, columns) do
      local px, py, size = player.tile_box(x, y)
      local steps, on_route = player.flood(x, y)
      draw.box(px, py, size - 1, size - 1, on_route and ROUTE or engine.free(room, x, y) and OPEN or BLOCKED)
      if steps then
        draw.text(tostring(steps), px, py, theme.styles.number, size, size)
      end
    end
  end
  for _, key in ipairs(engine.present()) do
    if player.box(key) then
      draw_footprint(key)
    end
  end
  local x, y = player.tile_at(input.pointer())
  if x then
    draw.text(("%s %d,%d"):format(room, x, y), width / 2, height - 8, theme.styles.label)
  end
end

pages.kinds.state = {
  width = 220,
  title = function()
    return "State"
  end,
  rows = function()
    local rows = { { text = ("the hero is in %s at %d,%d"):format(engine.spot(engine.hero())) } }
    rows[2] = { text = "carrying: " .. table.concat(engine.inventory(), ", ") }
    for _, line in ipairs(player.state()) do
      rows[#rows + 1] = { text = line }
    end
    return rows
  end,
}

pages.kinds.rooms = {
  width = 180,
  title = function()
    return "Jump to a room"
  end,
  rows = function()
    local ids, rows = registry.keys(registry.rooms), {}
    table.sort(ids)
    for i, id in ipairs(ids) do
      local function jump(view)
        pages.close_all(view)
        player.intervene("jump", id)
      end
      rows[i] = { text = id, value = text.name(registry.rooms[id]), press = jump }
    end
    return rows
  end,
}

return inspector

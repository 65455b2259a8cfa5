-- An author's views of the live game: its tiles, its state and its rooms. A packed game offers none.

local engine = require "tallow.engine"
local pages = require "tallow.ui.pages"
local player = require "tallow.player"
local registry = require "tallow.registry"
local text = require "tallow.text"
local theme = require "tallow.ui.theme"

local inspector = {}

local OPEN, BLOCKED, ROUTE = "#49814a50", "#a9344260", "#447db0b0"

---Shows where one can stand, the last path with each tile's steps from its start, and every id.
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
    local x, y, w, h = player.box(key)
    if x then
      draw.text(registry.objects[key].id, x + w / 2, y + h - 5, theme.styles.label)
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

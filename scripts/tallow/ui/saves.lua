-- The pages for saving and loading.

local keys = require "tallow.ui.keys"
local list = require "tallow.ui.list"
local pages = require "tallow.ui.pages"
local player = require "tallow.player"
local theme = require "tallow.ui.theme"

local WIDTH, LONGEST_NAME = 190, 50

---@param save tallow.Save
---@param press fun(view: tallow.View)
---@return tallow.Row
local function row_for(save, press)
  local own_names = { autosave = tr "Autosave", quicksave = tr "Quick save" }
  return {
    text = own_names[save.name] or save.name,
    note = save.fault and tr "It cannot be loaded." or save.title .. "  ·  " .. save.time,
    picture = function(x, y, w, h)
      draw.box(x, y, w, h, theme.ink)
      player.draw_thumbnail(save.name, x, y, w, h)
    end,
    press = press,
  }
end

---@param saves tallow.Save[]
---@return string a name that none of them has
local function unused_name(saves)
  local taken, n = {}, 1
  for _, save in ipairs(saves) do
    taken[save.name] = true
  end
  while taken["save " .. n] do
    n = n + 1
  end
  return "save " .. n
end

---@param view tallow.View
---@param page tallow.Page
---@param name string
local function save_as(view, page, name)
  for _, save in ipairs(page.saves) do
    if save.name:lower() == name:lower() then
      local question = tr("Replace {name}?", { name = name })
      return pages.open(view, "confirm", { question = question, save = name })
    end
  end
  player.save(name)
end

pages.kinds.save = {
  width = WIDTH,
  title = function()
    return tr "Save"
  end,
  open = function(page)
    page.saves, page.name = player.saves(), ""
  end,
  type = function(page, event)
    local name = keys.edit(page.name, event)
    if name ~= page.name and (utf8.len(name) or #name) <= LONGEST_NAME then
      list.select(page, 1)
      page.name = name
    end
  end,
  rows = function(page)
    local name = page.name:match("^%s*(.*%S)") or unused_name(page.saves)
    local rows = {
      {
        text = tr("New save: {name}", { name = page.name == "" and name or page.name .. "_" }),
        value = page.name == "" and tr "or type a name" or nil,
        press = function(view)
          save_as(view, page, name)
        end,
      },
    }
    for _, save in ipairs(page.saves) do
      if save.name ~= "autosave" and not save.name:find(" %(kept %d+%)$") then
        rows[#rows + 1] = row_for(save, function(view)
          save_as(view, page, save.name)
        end)
      end
    end
    return rows
  end,
}

pages.kinds.load = {
  width = WIDTH,
  title = function()
    return tr "Load"
  end,
  open = function(page)
    page.saves = player.saves()
  end,
  rows = function(page)
    local rows = {}
    for _, save in ipairs(page.saves) do
      rows[#rows + 1] = row_for(save, function()
        player.load(save.name)
      end)
      if save.reason then
        rows[#rows + 1] = { text = save.reason:gsub("^%l", string.upper) .. "." }
      end
      if save.backup then
        local label = tr("Load the backup of {name}", { name = save.name })
        rows[#rows + 1] = {
          text = label,
          press = function()
            player.load(save.name .. " (backup)")
          end,
        }
      end
    end
    return #rows > 0 and rows or { { text = tr "There are no saves." } }
  end,
}

-- The stack of pages that pause the game: the title, the pause menu, saves, options and the like.

local list = require "tallow.ui.list"
local player = require "tallow.player"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

---@class tallow.Page: tallow.ListState one that is open; plain data, so that it outlasts a reload
---@field kind string
---@field [string] any

---@class tallow.PageKind
---@field title fun(page: tallow.Page): string
---@field rows fun(page: tallow.Page): tallow.Row[]
---@field width? number
---@field open? fun(page: tallow.Page): integer? prepares it, and may say which row to start on
---@field type? fun(page: tallow.Page, event: tallow.Event) takes typing
---@field banner? fun(page: tallow.Page): number draws in place of the heading, and returns the top of the rows
---@field root? boolean it cannot be closed by going back

local pages = {}

---@type table<string, tallow.PageKind>
pages.kinds = {}

local NARROW, PADDING, HEADING = 110, 4, 16

---@param view tallow.View
---@return tallow.Page? page, tallow.PageKind kind
function pages.top(view)
  local page = view.pages and view.pages[#view.pages]
  return page, pages.kinds[page and page.kind]
end

---@param view tallow.View
---@param kind string
---@param page? table
function pages.open(view, kind, page)
  local under, open = pages.top(view), pages.kinds[kind].open
  if under then
    under.focus = tonumber((input.focus() or ""):match("^row:(%d+)"))
  end
  page = page or {}
  page.kind, page.middle = kind, not pages.kinds[kind].width
  view.pages = view.pages or {}
  table.insert(view.pages, page)
  list.open(page, open and open(page) or 1)
end

---@param view tallow.View
function pages.close_all(view)
  view.pages, view.choices = nil, nil
end

---@param view tallow.View
function pages.back(view)
  table.remove(view.pages)
  local page = pages.top(view)
  if page then
    return list.open(page, page.focus or 1)
  end
  pages.close_all(view)
end

---A row that opens another page.
---@param label string
---@param kind string
---@return tallow.Row
function pages.link(label, kind)
  return {
    text = label,
    press = function(view)
      pages.open(view, kind)
    end,
  }
end

---@param view tallow.View
function pages.draw(view)
  local page, kind = pages.top(view)
  if not page then
    return
  end
  local screen_width, screen_height = draw.size()
  local rows, w = kind.rows(page), kind.width or NARROW
  local x = math.floor((screen_width - w) / 2)
  player.clear_areas()
  widgets.dim()
  local top = kind.banner and math.ceil(kind.banner(page))
  local heading = top and 0 or HEADING
  local h = list.height(rows, w - 2 * PADDING, math.floor(screen_height) - (top or 4) - heading - 2 * PADDING - 4)
  local y = top or math.floor((screen_height - h - heading) / 2) - PADDING
  draw.panel(x, y, w, h + heading + 2 * PADDING)
  list.draw(page, rows, x + PADDING, y + heading + PADDING, w - 2 * PADDING, h)
  if top then
    return
  end
  draw.text(kind.title(page), x + 14, y + 3, theme.styles.heading, w - 28, HEADING - 3)
  draw.box(x + 8, y + HEADING + 1, w - 16, 1, theme.raised)
  local color = draw.area("back", x + w - 14, y + 2, 12, 14) and theme.accent or theme.dim
  for i = 0, 4 do
    draw.box(x + w - 11 + i, y + 7 + i, 1, 1, color)
    draw.box(x + w - 7 - i, y + 7 + i, 1, 1, color)
  end
end

---@param view tallow.View
---@param event tallow.Event
---@param intent? string
function pages.input(view, event, intent)
  local page, kind = pages.top(view)
  if not page then
    return
  end
  if intent == "cancel" or intent == page.kind or event.kind == "click" and input.focus() == "back" then
    if not kind.root then
      pages.back(view)
    end
    return
  end
  if kind.type then
    kind.type(page, event)
  end
  local row, step = list.input(page, kind.rows(page), event, intent)
  if not row or not row.press then
    return
  end
  play_sound "click"
  row.press(view, step or 1)
end

pages.kinds.confirm = {
  title = function(page)
    return page.question
  end,
  rows = function(page)
    local function go_ahead(view)
      pages.close_all(view)
      player.command(page.command, page.confirmation)
    end
    return { { text = tr "No", press = pages.back }, { text = tr "Yes", press = go_ahead } }
  end,
}

return pages

-- The stack of pages that pause the game: the title, the pause menu, saves, options and the like.

local list = require "tallow.ui.list"
local player = require "tallow.player"
local theme = require "tallow.ui.theme"
local widgets = require "tallow.ui.widgets"

---@class tallow.Page: tallow.ListState one that is open; plain data, so that it outlasts a reload
---@field kind string
---@field text_size? number it keeps this size of text, so that its rows stay put while that is changed
---@field [string] any

---@class tallow.PageKind
---@field title? fun(page: tallow.Page): string
---@field rows? fun(page: tallow.Page): tallow.Row[]
---@field width? number
---@field open? fun(page: tallow.Page): integer? prepares it, and may say which row to start on
---@field type? fun(page: tallow.Page, event: tallow.Event) takes typing
---@field sample? fun(page: tallow.Page): string? words to show above it, at the player's size of text
---@field cover? fun(view: tallow.View, page: tallow.Page) draws it over the whole screen, in place of a panel of rows
---@field input? fun(view: tallow.View, page: tallow.Page, event: tallow.Event, intent: string?): boolean? goes first
---@field capture? fun(view: tallow.View, page: tallow.Page, event: tallow.Event) takes every event, before any shortcut
---@field update? fun(view: tallow.View) runs every tick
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

---Puts the focus on a row, or on a cover's area, unless the pointer is doing the choosing.
---@param page tallow.Page
---@param focus? integer|string
local function enter(page, focus)
  local _, _, pointing = input.pointer()
  if not pages.kinds[page.kind].cover then
    list.open(page, tonumber(focus) or 1)
  elseif not pointing then
    input.focus(type(focus) == "string" and focus)
  end
end

---@param view tallow.View
---@param kind string
---@param page? table
function pages.open(view, kind, page)
  local under, open = pages.top(view), pages.kinds[kind].open
  if under then
    under.focus = list.focused() or input.focus()
  end
  page = page or {}
  page.kind, page.middle = kind, not pages.kinds[kind].width
  view.pages = view.pages or {}
  table.insert(view.pages, page)
  enter(page, open and open(page))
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
    return enter(page, page.focus)
  end
  pages.close_all(view)
end

---@param rows (table|false|nil)[]
---@return table[] those that are offered
function pages.offered(rows)
  local kept = {}
  for i = 1, table.maxn(rows) do
    if rows[i] then
      kept[#kept + 1] = rows[i]
    end
  end
  return kept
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
function pages.update(view)
  local _, kind = pages.top(view)
  if kind.update then
    kind.update(view)
  end
end

---Draws the topmost page that covers the whole screen.
---@param view tallow.View
---@return boolean whether there is one
function pages.draw_cover(view)
  for i = view.pages and #view.pages or 0, 1, -1 do
    local page = view.pages[i]
    if pages.kinds[page.kind].cover then
      pages.kinds[page.kind].cover(view, page)
      return true
    end
  end
  return false
end

---@param words string
local function draw_sample(words)
  local width = draw.size()
  local w, h = draw.measure(words, theme.styles.text_middle, width - 16)
  widgets.plate(math.floor((width - w) / 2) - 4, 1, math.ceil(w) + 8, math.ceil(h) + 4, theme.trim)
  draw.text(words, 8, 3, theme.styles.text_middle, width - 16)
end

---@param view tallow.View
function pages.draw(view)
  local page, kind = pages.top(view)
  if not page or kind.cover then
    return
  end
  local screen_width, screen_height = draw.size()
  local rows, w = kind.rows(page), kind.width or NARROW
  local x = math.floor((screen_width - w) / 2)
  player.clear_areas()
  widgets.dim()
  player.size_text(page.text_size or player.option "text_size")
  local h = list.height(rows, w - 2 * PADDING, math.floor(screen_height) - HEADING - 2 * PADDING - 8)
  local y = math.floor((screen_height - h - HEADING) / 2) - PADDING
  draw.panel(x, y, w, h + HEADING + 2 * PADDING)
  list.draw(page, rows, x + PADDING, y + HEADING + PADDING, w - 2 * PADDING, h)
  player.size_text(player.option "text_size")
  draw.text(kind.title(page), x + 14, y + 3, theme.styles.heading, w - 28, HEADING - 3)
  draw.box(x + 8, y + HEADING + 1, w - 16, 1, theme.raised)
  local color = draw.area("back", x + w - 14, y + 2, 12, 14) and theme.accent or theme.dim
  for i = 0, 4 do
    draw.box(x + w - 11 + i, y + 7 + i, 1, 1, color)
    draw.box(x + w - 7 - i, y + 7 + i, 1, 1, color)
  end
  local sample = kind.sample and kind.sample(page)
  if sample then
    draw_sample(sample)
  end
end

---@param view tallow.View
---@param event tallow.Event
---@param intent? string
function pages.input(view, event, intent)
  local page, kind = pages.top(view)
  if not page or kind.input and kind.input(view, page, event, intent) then
    return
  end
  if intent == "cancel" or intent == page.kind or event.kind == "click" and input.focus() == "back" then
    if not kind.root then
      pages.back(view)
    end
    return
  end
  if kind.cover then
    return
  elseif kind.type then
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
      if page.save then
        pages.back(view)
        return player.save(page.save)
      end
      pages.close_all(view)
      player.command(page.command)
    end
    return { { text = tr "No", press = pages.back }, { text = tr "Yes", press = go_ahead } }
  end,
}

return pages

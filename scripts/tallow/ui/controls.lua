-- The list of controls, where each can be given another key or button.

local keys = require "tallow.ui.keys"
local pages = require "tallow.ui.pages"
local player = require "tallow.player"
local registry = require "tallow.registry"
local text = require "tallow.text"

local MOST_LISTED = 2

---@param control tallow.Control
---@return string
local function label(control)
  if control.label then
    return tr(control.label)
  end
  local verb, id = control.command:match("^(%S+) (.+)")
  if not registry.verbs[verb] or not registry.objects[id] then
    return control.command
  end
  return tr("{verb} {object}", { verb = text.name(registry.verbs[verb]), object = text.name(registry.objects[id]) })
end

---@param control tallow.Control
---@return string its keys, then its buttons
local function listing(control)
  local bindings, parts = player.view().bindings, {}
  for _, device in ipairs { "key", "pad" } do
    local names = { device == "key" and control.id == "undo" and "Ctrl+Z" or nil }
    for i, name in ipairs(bindings[device][control.id]) do
      names[#names + 1] = i <= MOST_LISTED and keys.label(name) or nil
    end
    parts[#parts + 1] = names[1] and table.concat(names, ", ")
  end
  return parts[1] and table.concat(parts, "  |  ") or "–"
end

---Gives a key to a control. Another that is left with none gets this one's old key.
---@param view tallow.View
---@param id string
---@param event tallow.Event
local function bind(view, id, event)
  local device, bindings = keys.device(event.name), view.bindings
  local changes, other = { [device .. "." .. id] = event.name }, keys.intent(event, false)
  if other and other ~= id and #(bindings[device][other] or {}) == 1 then
    changes[device .. "." .. other] = bindings[device][id][1] or ""
  end
  player.remember(changes)
  view.bindings = keys.read()
end

---@param view tallow.View
local function reset(view)
  local changes = {}
  for _, control in ipairs(keys.controls) do
    changes["key." .. control.id], changes["pad." .. control.id] = "", ""
  end
  player.remember(changes)
  view.bindings = keys.read()
end

pages.kinds.help = {
  width = 220,
  title = function()
    return tr "Controls"
  end,
  rows = function()
    local _, _, _, touching = input.pointer()
    local rows = {
      { text = tr "Walk, or do it", value = touching and tr "Tap" or tr "Click" },
      { text = tr "Look", value = touching and tr "Press and hold" or tr "Right click" },
      { text = tr "Leave by an exit at once", value = touching and tr "Double tap" or tr "Double click" },
    }
    for _, control in ipairs(keys.controls) do
      local function press(view)
        pages.open(view, "bind", { id = control.id, label = label(control) })
      end
      if control.id ~= "hint" or player.has_hints() then
        rows[#rows + 1] = { text = label(control), value = listing(control), press = press }
      end
    end
    rows[#rows + 1] = { text = tr "Go back to the usual keys", press = reset }
    rows[#rows + 1] = player.developing() and { text = "Tiles, state, rooms, console", value = "F2, F3, F4, F12" }
      or nil
    return rows
  end,
}

pages.kinds.bind = {
  width = 160,
  title = function(page)
    return page.label
  end,
  rows = function()
    return { { text = tr "Press a key or a button. Esc leaves it as it is." } }
  end,
  capture = function(view, page, event)
    local name, modified = event.name, event.control or event.alt
    if event.kind == "key" and name ~= "escape" and not modified and not event.repeated then
      bind(view, page.id, event)
      pages.back(view)
    elseif event.kind == "click" or event.kind == "key" and name == "escape" then
      pages.back(view)
    end
  end,
}

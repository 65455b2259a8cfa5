-- What each key and gamepad button means, and the editing of a typed line.

local player = require "tallow.player"
local text = require "tallow.text"

---Something that a key can be given to.
---@class tallow.Control
---@field id string its intent
---@field label? string
---@field key string[] by name, or as "at_" and where it is on a US keyboard
---@field pad string[]
---@field command? string for one of the game's own

---@class tallow.Bindings
---@field intents table<string, string> by key
---@field named table<string, boolean> the keys whose name counts before their position
---@field key table<string, string[]> by intent
---@field pad table<string, string[]>

local keys = {}

local mark = text.mark

---The game's own are added while it loads. Of two with one key, the later has it.
---@type tallow.Control[]
keys.controls = {
  { id = "up", label = mark "Walk up", key = { "up", "at_w", "at_keypad_8" }, pad = { "pad_up" } },
  { id = "down", label = mark "Walk down", key = { "down", "at_s", "at_keypad_2" }, pad = { "pad_down" } },
  { id = "left", label = mark "Walk left", key = { "left", "at_a", "at_keypad_4" }, pad = { "pad_left" } },
  { id = "right", label = mark "Walk right", key = { "right", "at_d", "at_keypad_6" }, pad = { "pad_right" } },
  { id = "next", label = mark "Next object", key = { "tab", "at_e" }, pad = { "pad_r" } },
  { id = "previous", label = mark "Previous object", key = { "at_q" }, pad = { "pad_l" } },
  { id = "verb", label = mark "Choose a verb", key = { "v" }, pad = { "pad_y" } },
  { id = "inventory", label = mark "Choose an item", key = { "i" }, pad = {} },
  { id = "confirm", label = mark "Do it, or move on", key = { "return" }, pad = { "pad_a" } },
  { id = "look", label = mark "Look", key = { "x" }, pad = { "pad_x" } },
  { id = "reveal", label = mark "Name everything", key = { "space" }, pad = { "pad_l2", "pad_r2" } },
  { id = "cancel", label = mark "Cancel, or skip a scene", key = { "escape" }, pad = { "pad_b" } },
  { id = "pause", label = mark "Pause", key = { "p", "f10" }, pad = { "pad_start" } },
  { id = "log", label = mark "What was said", key = { "l" }, pad = { "pad_back" } },
  { id = "hint", label = mark "Hint", key = { "h" }, pad = {} },
  { id = "undo", label = mark "Undo", key = {}, pad = {} },
  { id = "quick_save", label = mark "Quick save", key = { "f5" }, pad = {} },
  { id = "quick_load", label = mark "Quick load", key = { "f9" }, pad = {} },
  { id = "full_screen", label = mark "Full screen", key = { "f11" }, pad = {} },
  { id = "help", label = mark "Controls", key = { "f1" }, pad = {} },
}

---Added to those for a game with several heroes.
---@type tallow.Control
keys.switch = { id = "switch", label = mark "Switch character", key = { "c" }, pad = { "pad_r2" } }

---These mean the same unless they are given to something else.
---@type table<string, string>
local OTHERS = {
  at_keypad_7 = "up_left",
  at_keypad_9 = "up_right",
  at_keypad_1 = "down_left",
  at_keypad_3 = "down_right",
  f2 = "tiles",
  f3 = "state",
  f4 = "rooms",
  f6 = "route",
  f12 = "console",
  ["`"] = "console",
}

---These always work in menus and on screens, so that no choice of keys can shut the player out.
---@type table<string, string>
keys.fixed = {
  up = "up",
  down = "down",
  left = "left",
  right = "right",
  pad_up = "up",
  pad_down = "down",
  pad_left = "left",
  pad_right = "right",
  ["return"] = "confirm",
  escape = "cancel",
}

---@type table<string, { dx: integer, dy: integer, side: string? }>
keys.directions = {
  up = { dx = 0, dy = -1, side = "north" },
  down = { dx = 0, dy = 1, side = "south" },
  left = { dx = -1, dy = 0, side = "west" },
  right = { dx = 1, dy = 0, side = "east" },
  up_left = { dx = -1, dy = -1 },
  up_right = { dx = 1, dy = -1 },
  down_left = { dx = -1, dy = 1 },
  down_right = { dx = 1, dy = 1 },
}

local DEVICES, NONE = { "key", "pad" }, {}

---@param name string
---@return "key"|"pad"
function keys.device(name)
  return name:find("^pad_") and "pad" or "key"
end

---Works out every key's meaning: the player's own choices, then the game's, then the usual ones.
---@return tallow.Bindings
function keys.read()
  local bindings, offered = { intents = {}, named = {}, key = {}, pad = {} }, {}
  local intents = bindings.intents
  for name, intent in pairs(OTHERS) do
    intents[name], bindings.key[intent] = intent, { name }
  end
  for _, by_player in ipairs { false, true } do
    for _, control in ipairs(keys.controls) do
      for _, device in ipairs(DEVICES) do
        local slot = device .. "." .. control.id
        local chosen = player.recall(slot)
        if by_player == (chosen ~= nil) then
          offered[slot] = chosen and { chosen } or control[device]
          for _, name in ipairs(offered[slot]) do
            intents[name], bindings.named[name] = control.id, by_player or control.command ~= nil
          end
        end
      end
    end
  end
  for _, control in ipairs(keys.controls) do
    for _, device in ipairs(DEVICES) do
      local kept = {}
      for _, name in ipairs(offered[device .. "." .. control.id]) do
        if intents[name] == control.id and not bindings.named[name:match("^at_(.+)")] then
          kept[#kept + 1] = name
        end
      end
      bindings[device][control.id] = kept
    end
  end
  return bindings
end

---@param event tallow.Event
---@param typing boolean whether letters are text here
---@param in_menu? boolean
---@return string? what the player means by it
function keys.intent(event, typing, in_menu)
  if event.kind ~= "key" then
    return nil
  end
  local name, bindings = event.name, player.view().bindings
  if event.control then
    return name == "z" and "undo" or nil
  end
  if event.alt then
    return name == "return" and "full_screen" or nil
  end
  if event.shift and name == "tab" then
    return "previous"
  end
  if typing and (name == "space" or name == "backspace" or utf8.len(name) == 1) then
    return nil
  end
  local intent = (in_menu or name == "escape") and keys.fixed[name]
    or not bindings.named[name] and bindings.intents["at_" .. (event.position or name)]
    or bindings.intents[name]
  if event.repeated and not keys.directions[intent] and intent ~= "next" then
    return nil
  end
  return intent
end

---@param intent string
---@return boolean whether one of its keys or buttons is down
function keys.held(intent)
  local bindings = player.view().bindings
  for _, device in ipairs(DEVICES) do
    for _, name in ipairs(bindings[device][intent] or NONE) do
      if input.held(name) then
        return true
      end
    end
  end
  return false
end

local LABELS = {
  ["return"] = mark "Enter",
  space = mark "Space",
  escape = "Esc",
  up = "↑",
  down = "↓",
  left = "←",
  right = "→",
}
local ENGLISH = { language = "en" }
local PAD_LABELS = { l = "LB", r = "RB", l2 = "LT", r2 = "RT" }

---@param name string
---@return string what is printed on a key or a button
function keys.label(name)
  local button = name:match("^pad_(.+)")
  name = button or name:match("^at_(.+)") or name
  return button and PAD_LABELS[name]
    or LABELS[name] and tr(LABELS[name])
    or wordle.fold(name:match("^.[\128-\191]*"), ENGLISH) .. name:match("^.[\128-\191]*(.*)")
end

---@param intent string
---@param device "key"|"pad"
---@return string? the label of its first key there
function keys.first(intent, device)
  local name = player.view().bindings[device][intent][1]
  return name and keys.label(name)
end

local LONGEST_LINE = 400

---@param line string
---@param event tallow.Event
---@return string the line after the event
function keys.edit(line, event)
  if event.kind == "text" and #line < LONGEST_LINE then
    return line .. event.name
  end
  if event.kind == "key" and event.name == "backspace" then
    return (line:gsub("[^\128-\191][\128-\191]*$", ""))
  end
  return line
end

return keys

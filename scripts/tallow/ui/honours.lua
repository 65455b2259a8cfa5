-- Achievements and credits, as words for the window and the terminal. Handlers can award an
-- achievement and never read one, so it has no bearing on replay or proof.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local objects = require "tallow.objects"
local registry = require "tallow.registry"
local schema = require "tallow.schema"
local text = require "tallow.text"

local honours = {
  ---@type tallow.Record[] in the order of declaration
  achievements = {},
}

function api.achieve(id)
  engine.acting("achieve")
  engine.report("achievement", objects.find("achievement", id, "achieve").id)
end

---@param entries any
---@param depth integer
---@return boolean whether it is a string, or a list of them that is no deeper
local function is_texts(entries, depth)
  if type(entries) ~= "table" or text.is_words(entries) then
    return text.is_words(entries)
  end
  for key, entry in pairs(entries) do
    if depth == 0 or type(key) ~= "number" or not is_texts(entry, depth - 1) then
      return false
    end
  end
  return true
end

---@param game tallow.Record
---@param achievements tallow.Record[]
function honours.choose(game, achievements)
  honours.achievements = achievements
  if not is_texts(schema.setting(game, "credits") or "", 2) then
    local hint = 'write credits = { { "Story", "Ann Author" }, "Thanks for playing!" }'
    mistakes.note(game, "credits", "each entry of credits must be a string or a list of strings", hint)
  end
end

---@param won string[] ids
---@return { name: string, text: string, won: boolean }[] one for each achievement, with secrets kept
function honours.entries(won)
  local have, entries = {}, {}
  for _, id in ipairs(won) do
    have[id] = true
  end
  for i, record in ipairs(honours.achievements) do
    local secret = record.spec.secret and not have[record.id]
    entries[i] = {
      name = secret and "???" or text.name(record),
      text = secret and tr "It is a secret." or engine.translate(record.spec.text or ""),
      won = have[record.id] == true,
    }
  end
  return entries
end

---@return tallow.CreditLine[]? nil if the game has none; an empty line parts two entries
function honours.credit_lines()
  local credits, lines = schema.setting(registry.game, "credits"), {}
  for _, entry in ipairs(text.list(credits)) do
    if #lines > 0 then
      lines[#lines + 1] = { text = "" }
    end
    local group = text.list(entry)
    for i, words in ipairs(group) do
      for line in (engine.translate(words):gsub("%s+$", "") .. "\n"):gmatch("[ \t]*(.-)\n") do
        lines[#lines + 1] = { text = line, heading = i == 1 and #group > 1 }
      end
    end
  end
  return lines[1] and lines
end

---@param id string
---@return string
function honours.news(id)
  return tr("Achievement: {name}", { name = text.name(registry.achievements[id]) })
end

---@param won string[]
---@return string
function honours.list(won)
  local lines = {}
  for i, entry in ipairs(honours.entries(won)) do
    lines[i] = (entry.won and "[x] " or "[ ] ") .. entry.name .. (entry.text == "" and "" or ": " .. entry.text)
  end
  return table.concat(lines, "\n")
end

---@return string
function honours.credits()
  local lines = {}
  for i, line in ipairs(honours.credit_lines() or {}) do
    lines[i] = line.text
  end
  return table.concat(lines, "\n")
end

return honours

-- Finds the object that a player means by an id, a name or part of a name.

local api = require "tallow.api"
local engine = require "tallow.engine"
local registry = require "tallow.registry"
local text = require "tallow.text"

local nouns = {}

local tr, fold = api.tr, engine.fold

---@param keys string[]
---@param into tallow.Record[]
---@return tallow.Record[]
local function append(keys, into)
  for _, key in ipairs(keys) do
    into[#into + 1] = registry.objects[key]
  end
  return into
end

---@return tallow.Record[]
function nouns.held()
  return append(engine.inventory(), {})
end

---Everything shown in the hero's room, in sight or not.
---@return tallow.Record[]
function nouns.present()
  return append(engine.present(), {})
end

---What is carried or in sight.
---@return tallow.Record[]
function nouns.at_hand()
  local found = nouns.held()
  for _, record in ipairs(nouns.present()) do
    if engine.in_sight(record.key) then
      found[#found + 1] = record
    end
  end
  return found
end

---The shortest word that can mean only this object.
---@param record tallow.Record
---@return string
function nouns.word(record)
  local at_home = record.room == engine.here()
  return at_home and not registry.objects[record.id] and record.id or record.key
end

---@type (fun(record: tallow.Record, words: string, typed: string): any)[] from the surest to the loosest
local tests = {
  function(record, _, typed)
    return record.key == typed
  end,
  function(record, _, typed)
    return record.id == typed
  end,
  function(record, words)
    return fold(record.key) == words or fold(record.id) == words
  end,
  function(record, words)
    return fold(text.name(record)) == words or fold(text.source_name(record)) == words
  end,
  function(record, words)
    return fold((record.id:gsub("_", " "))) == words
  end,
}

---@param record tallow.Record
---@param words string
---@return any
local function is_part(record, words)
  return (" " .. fold(text.name(record)) .. " "):find(" " .. words .. " ", 1, true)
end

---@param records tallow.Record[]
---@param test function
---@param typed string
---@return tallow.Record[]
local function filter(records, test, typed)
  local found, words = {}, fold(typed)
  for _, record in ipairs(records) do
    if test(record, words, typed) then
      found[#found + 1] = record
    end
  end
  return found
end

---@param typed string
---@param records tallow.Record[]
---@param exact? boolean
---@return tallow.Record[]
local function matches(typed, records, exact)
  for _, test in ipairs(tests) do
    local found = filter(records, test, typed)
    if #found > 0 then
      return found
    end
  end
  local bare = typed:match("^[Tt][Hh][Ee] (.+)") or typed:match("^[Aa][Nn]? (.+)")
  if bare then
    return matches(bare, records, exact)
  end
  local id = fold(typed)
  if exact or registry.objects[id] or registry.objects[engine.here() .. "." .. id] then
    return {}
  end
  return filter(records, is_part, typed)
end

---@param found tallow.Record[]
---@return string
local function which(found)
  local names, uses = {}, {}
  for i, record in ipairs(found) do
    names[i] = text.name(record)
    uses[fold(names[i])] = (uses[fold(names[i])] or 0) + 1
  end
  for i, name in ipairs(names) do
    if uses[fold(name)] > 1 then
      names[i] = ("%s (%s)"):format(name, nouns.word(found[i]))
    end
  end
  return tr("Which do you mean: {names}?", { names = table.concat(names, ", ") })
end

---@param typed string
---@return string
local function unknown(typed)
  local words = {}
  for _, record in ipairs(nouns.at_hand()) do
    if is_part(record, fold(typed)) then
      words = { text.name(record), only = true }
      break
    end
    words[#words + 1] = record.id
    words[#words + 1] = text.name(record)
    for word in text.name(record):gmatch("%S%S%S%S+") do
      words[#words + 1] = word
    end
  end
  local refusal = tr('There is no "{word}" in sight.', { word = typed })
  local nearest = words.only and words[1] or engine.nearest(typed, words)
  return nearest and refusal .. " " .. tr('Did you mean "{word}"?', { word = nearest }) or refusal
end

---@param typed string
---@param records tallow.Record[]
---@param exact? boolean part of a name is not enough, and a failure needs no words
---@return tallow.Record? record, string? refusal
function nouns.find(typed, records, exact)
  local found = matches(typed, records, exact)
  if #found == 1 then
    return found[1]
  end
  if exact then
    return nil
  end
  return nil, #found > 1 and which(found) or unknown(typed)
end

---@param key string
---@param unseen? boolean it must be in the room, but need not be in sight
---@return tallow.Record? record if it is at hand, string? refusal
function nouns.by_key(key, unseen)
  local record = registry.objects[key]
  if record and key ~= engine.hero() then
    local present = engine.room_of(key) == engine.here() and engine.shown(key)
    if present and (unseen or engine.in_sight(key)) or not unseen and engine.held(key) then
      return record
    end
  end
  return nil, tr('There is no "{word}" in sight.', { word = tostring(key) })
end

return nouns

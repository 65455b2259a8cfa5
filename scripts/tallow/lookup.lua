-- What an id means. Play and `check` both ask here, so nothing in it reads the world.

local engine = require "tallow.engine"
local registry = require "tallow.registry"

local lookup = {}

---@param kind string
---@param id any an id or an object
---@return tallow.Record?, tallow.Problem?
function lookup.record(kind, id)
  local records = registry.of_kind(kind)
  local record = records[id] or engine.record(id)
  if record and record.kind == kind then
    return record
  end
  local hint = record and ('"%s" is declared with %s'):format(record.id, record.kind)
    or engine.suggest(tostring(id), registry.keys(records, kind))
  return nil, { message = ('there is no %s "%s"'):format(kind, tostring(id)), hint = hint, missing = tostring(id) }
end

---@param id any an id or an object
---@return tallow.Record?, tallow.Problem?
function lookup.playable(id)
  local actor, problem = lookup.record("actor", id)
  if actor and not registry.cast[actor.key] then
    local hint = "give it playable = true; or false, if only a script is to switch to it"
    return nil, { message = ('actor "%s" is not playable'):format(actor.id), hint = hint }
  end
  return actor, problem
end

---A thing or exit: of the handler's own room, else by its full id, else of the hero's room.
---@param id string
---@param scope string? the handler's own room
---@param here fun(): string? the hero's room; nil if it may be any, and then so may the thing
---@return tallow.Record?, tallow.Problem?
function lookup.thing(id, scope, here)
  local all = registry.objects
  local record = scope and all[scope .. "." .. id] or id:find(".", 1, true) and all[id]
  local room = not record and here()
  record = record or room and all[room .. "." .. id] or nil
  if record then
    return record
  end
  local names, hint = {}, nil
  for key, other in pairs(all) do
    local scenery = key ~= other.id
    if other.id == id and scenery and not room then
      return
    elseif other.id == id then
      hint = scenery and ('write things["%s"]'):format(key) or ("write %ss.%s"):format(other.kind, id)
    elseif scenery then
      names[#names + 1] = (not room or other.room == (scope or room)) and other.id or nil
      names[#names + 1] = key
    end
  end
  local message = ('there is no thing "%s"%s'):format(id, room and (' in room "%s"'):format(scope or room) or "")
  return nil, { message = message, hint = hint or engine.suggest(id, names), missing = id }
end

return lookup

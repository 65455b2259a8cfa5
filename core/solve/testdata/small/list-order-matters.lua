-- The true verdict: dead end.
state { rung = {} }
local function bell(id, x) return thing(id) { at = { x, 1 }, use = function()
  for _, other in ipairs(state.rung) do if other == id then return end end
  table.insert(state.rung, id)
  for _, first in ipairs(state.rung) do if #state.rung == 2 and first == "low" then win "w" end break end
end } end
room "a" { map = ".@.", bell("low", 1), bell("high", 3) }

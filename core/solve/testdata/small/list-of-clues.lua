-- The true verdict: proved.
state { clues = {} }
local function knows(id) for _, clue in ipairs(state.clues) do if clue == id then return true end end return false end
local r = { map = "........\n@......j", thing "judge" { at = "j", use = function() if #state.clues == 7 then win "w" end end } }
for i = 1, 7 do r[#r + 1] = thing("c" .. i) { at = { i, 1 }, look = function() if not knows("c" .. i) then table.insert(state.clues, "c" .. i) end end } end
room "a" (r)

-- The true verdict: script error. No variable has a say in it.
room "a" {
  map = "@t",
  thing "door" {
    at = "t",
    use = function()
      for i = 1, 2 do
        if choose { "Leave", "Knock" } == 1 then break elseif i > 1 then error "slip" end
      end
    end,
  },
}

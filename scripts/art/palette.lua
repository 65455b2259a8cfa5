-- The built-in palette: 35 colours in ramps that run from cool shadow to warm light, and three
-- translucent ones. In a sprite's rows each character is one of these, and "." is transparent.

---@type table<string, string>
return {
  -- Ink, stone and steel
  k = "#1a1423",
  K = "#2a2438",
  ["1"] = "#3d3852",
  ["2"] = "#54506a",
  ["3"] = "#6f6c84",
  ["4"] = "#9491a2",
  ["5"] = "#c2bec4",
  w = "#f6f0e1",
  -- Worn paving
  ["6"] = "#574c5a",
  ["7"] = "#6d6068",
  ["8"] = "#7d7072",
  -- Wood, leather and parchment
  a = "#3e2430",
  b = "#603836",
  c = "#86533d",
  d = "#ad764b",
  e = "#d4a468",
  f = "#efd5a0",
  -- Skin
  t = "#cf8266",
  s = "#f4b994",
  -- Cloth, fire and gold
  m = "#6e2140",
  r = "#a93442",
  R = "#dc5a4a",
  o = "#f0953c",
  y = "#fbd75b",
  -- Leaves
  F = "#1f3f40",
  g = "#2f6048",
  G = "#49814a",
  l = "#74a650",
  L = "#b5cf6b",
  -- Water and glass
  n = "#242f5c",
  u = "#305088",
  U = "#447db0",
  i = "#86c3d6",
  -- Velvet
  p = "#5a3a7a",
  P = "#9662a6",
  -- A cast shadow, and the inner and outer glow of a flame
  z = "#1a142355",
  X = "#ff9a3c38",
  Y = "#ff8c3c1c",
}

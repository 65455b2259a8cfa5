-- A ghost, who floats even when still.

local ghost_down = [[
  ................
  ......nnnn......
  ....nnwwwwnn....
  ...nwwwwwwwin...
  ..nwwwwwwwwwin..
  ..nwwwwwwwwwin..
  .nwwwnnwwnnwiin.
  .nwwwnnwwnnwiin.
  .nwwwniwwniwiin.
  .nwwwwwwwwwiiin.
  .nwwwwwnnwwiiUn.
  .nwiwwwUUwwUiUn.
  .nwwiwwwwwUwiUn.
  .niiiwwwwiUUiUn.
  .niwiwwiwiiiUUn.
  .niiiiwiiiiUUUn.
  .niiUiiiiUiUUUn.
  .niUnniiUnnUUn..
  ..nn..nnn..nn...
  ................
  ................
  .....zzzzzz.....
  ...zzzzzzzzzz...
  .....zzzzzz.....]]
local ghost_down = [[
  ................
  ................
  ......nnnn......
  ....nnwwwwnn....
  ...nwwwwwwwin...
  ..nwwwwwwwwwin..
  ..nwwwwwwwwwin..
  .nwwwnnwwnnwiin.
  .nwwwnnwwnnwiin.
  .nwwwniwwniwiin.
  .nwwwwwwwwwiiin.
  .nwwwwwnnwwiiUn.
  .nwiwwwUUwwUiUn.
  .nwwiwwwwwUwiUn.
  .niiiwwwwiUUiUn.
  .niwiwwiwiiiUUn.
  .niiiiwiiiiUUUn.
  .niiiUiiiUUUUUn.
  ..niUnniiUnnUUn.
  ...nn..nnn..nn..
  ................
  .....zzzzzz.....
  ...zzzzzzzzzz...
  .....zzzzzz.....]]
local ghost_down = [[
  ................
  ................
  ................
  ......nnnn......
  ....nnwwwwnn....
  ...nwwwwwwwin...
  ..nwwwwwwwwwin..
  ..nwwwwwwwwwin..
  .nwwwnnwwnnwiin.
  .nwwwnnwwnnwiin.
  .nwwwniwwniwiin.
  .nwwwwwwwwwiiin.
  .nwwwwwnnwwiiUn.
  .nwiwwwUUwwUiUn.
  .nwwiwwwwwUwiUn.
  .niiiwwwwiUUiUn.
  .niwiwwiwiiiUUn.
  .niiiiwiiiiUUUn.
  .niiiiUiiiUUUUn.
  ..nniUnniUUnnUn.
  ....nn..nnn..n..
  .....zzzzzz.....
  ...zzzzzzzzzz...
  .....zzzzzz.....]]
local ghost_up = [[
  ................
  ......nnnn......
  ....nnwwwwnn....
  ...nwwwwwwwin...
  ..nwwwwwwwwwin..
  ..nwwwwwwwwwin..
  .nwwwwwwwwwwiin.
  .nwwwwwwwwwwiin.
  .nwwwwwwwwwwiin.
  .nwwwwwwwwwiiin.
  .nwwwwwwwwwiiUn.
  .nwwwiwwwwwiiUn.
  .nwwwiwwwiiiiUn.
  .niwwwwwwiiiiUn.
  .niwiwwiwiiiUUn.
  .niiiiwiiiiUUUn.
  .niiUiiiiUiUUUn.
  .niUnniiUnnUUn..
  ..nn..nnn..nn...
  ................
  ................
  .....zzzzzz.....
  ...zzzzzzzzzz...
  .....zzzzzz.....]]
local ghost_up = [[
  ................
  ................
  ......nnnn......
  ....nnwwwwnn....
  ...nwwwwwwwin...
  ..nwwwwwwwwwin..
  ..nwwwwwwwwwin..
  .nwwwwwwwwwwiin.
  .nwwwwwwwwwwiin.
  .nwwwwwwwwwwiin.
  .nwwwwwwwwwiiin.
  .nwwwwwwwwwiiUn.
  .nwwwiwwwwwiiUn.
  .nwwwiwwwiiiiUn.
  .niwwwwwwiiiiUn.
  .niwiwwiwiiiUUn.
  .niiiiwiiiiUUUn.
  .niiiUiiiUUUUUn.
  ..niUnniiUnnUUn.
  ...nn..nnn..nn..
  ................
  .....zzzzzz.....
  ...zzzzzzzzzz...
  .....zzzzzz.....]]
local ghost_up = [[
  ................
  ................
  ................
  ......nnnn......
  ....nnwwwwnn....
  ...nwwwwwwwin...
  ..nwwwwwwwwwin..
  ..nwwwwwwwwwin..
  .nwwwwwwwwwwiin.
  .nwwwwwwwwwwiin.
  .nwwwwwwwwwwiin.
  .nwwwwwwwwwiiin.
  .nwwwwwwwwwiiUn.
  .nwwwiwwwwwiiUn.
  .nwwwiwwwiiiiUn.
  .niwwwwwwiiiiUn.
  .niwiwwiwiiiUUn.
  .niiiiwiiiiUUUn.
  .niiiiUiiiUUUUn.
  ..nniUnniUUnnUn.
  ....nn..nnn..n..
  .....zzzzzz.....
  ...zzzzzzzzzz...
  .....zzzzzz.....]]
local ghost_right = [[
  ................
  ......nnnn......
  ....nnwwwwnn....
  ...nwwwwwwwin...
  ..nwwwwwwwwwin..
  ..nwwwwwwwwwin..
  .nwwwwwwnnwnnin.
  .nwwwwwwnnwnnin.
  .nwwwwwwniwniin.
  .nwwwwwwwwwiiin.
  .nwwwwwwwwnniUn.
  .nwwwwiwwwUUiUn.
  .nwwwwiwwwiiiUn.
  .niwwwwiiiiiiUn.
  .niwiwwiwiiiUUn.
  .niiiiwiiiiUUUn.
  .niiUiiiiUiUUUn.
  .niUnniiUnnUUn..
  ..nn..nnn..nn...
  ................
  ................
  .....zzzzzz.....
  ...zzzzzzzzzz...
  .....zzzzzz.....]]
local ghost_right = [[
  ................
  ................
  ......nnnn......
  ....nnwwwwnn....
  ...nwwwwwwwin...
  ..nwwwwwwwwwin..
  ..nwwwwwwwwwin..
  .nwwwwwwnnwnnin.
  .nwwwwwwnnwnnin.
  .nwwwwwwniwniin.
  .nwwwwwwwwwiiin.
  .nwwwwwwwwnniUn.
  .nwwwwiwwwUUiUn.
  .nwwwwiwwwiiiUn.
  .niwwwwiiiiiiUn.
  .niwiwwiwiiiUUn.
  .niiiiwiiiiUUUn.
  .niiiUiiiUUUUUn.
  ..niUnniiUnnUUn.
  ...nn..nnn..nn..
  ................
  .....zzzzzz.....
  ...zzzzzzzzzz...
  .....zzzzzz.....]]
local ghost_right = [[
  ................
  ................
  ................
  ......nnnn......
  ....nnwwwwnn....
  ...nwwwwwwwin...
  ..nwwwwwwwwwin..
  ..nwwwwwwwwwin..
  .nwwwwwwnnwnnin.
  .nwwwwwwnnwnnin.
  .nwwwwwwniwniin.
  .nwwwwwwwwwiiin.
  .nwwwwwwwwnniUn.
  .nwwwwiwwwUUiUn.
  .nwwwwiwwwiiiUn.
  .niwwwwiiiiiiUn.
  .niwiwwiwiiiUUn.
  .niiiiwiiiiUUUn.
  .niiiiUiiiUUUUn.
  ..nniUnniUUnnUn.
  ....nn..nnn..n..
  .....zzzzzz.....
  ...zzzzzzzzzz...
  .....zzzzzz.....]]
sprite "ghost" {
  animations = {
    stand_down = {
      fps = 4,
      ghost_down,
      ghost_down,
      ghost_down,
      ghost_down,
    },
    walk_down = {
      fps = 6,
      ghost_down,
      ghost_down,
      ghost_down,
      ghost_down,
    },
    stand_up = {
      fps = 4,
      ghost_up,
      ghost_up,
      ghost_up,
      ghost_up,
    },
    walk_up = {
      fps = 6,
      ghost_up,
      ghost_up,
      ghost_up,
      ghost_up,
    },
    stand_right = {
      fps = 4,
      ghost_right,
      ghost_right,
      ghost_right,
      ghost_right,
    },
    walk_right = {
      fps = 6,
      ghost_right,
      ghost_right,
      ghost_right,
      ghost_right,
    },
    stand_left = { mirror = "stand_right" },
    walk_left = { mirror = "walk_right" },
  },
}

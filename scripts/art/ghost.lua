-- A ghost, who floats even when still.

local ghost_down_1 = [[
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
local ghost_down_2 = [[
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
local ghost_down_3 = [[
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
local ghost_up_1 = [[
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
local ghost_up_2 = [[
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
local ghost_up_3 = [[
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
local ghost_right_1 = [[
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
local ghost_right_2 = [[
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
local ghost_right_3 = [[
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
      ghost_down_1,
      ghost_down_2,
      ghost_down_3,
      ghost_down_2,
    },
    walk_down = {
      fps = 6,
      ghost_down_1,
      ghost_down_2,
      ghost_down_3,
      ghost_down_2,
    },
    stand_up = {
      fps = 4,
      ghost_up_1,
      ghost_up_2,
      ghost_up_3,
      ghost_up_2,
    },
    walk_up = {
      fps = 6,
      ghost_up_1,
      ghost_up_2,
      ghost_up_3,
      ghost_up_2,
    },
    stand_right = {
      fps = 4,
      ghost_right_1,
      ghost_right_2,
      ghost_right_3,
      ghost_right_2,
    },
    walk_right = {
      fps = 6,
      ghost_right_1,
      ghost_right_2,
      ghost_right_3,
      ghost_right_2,
    },
    stand_left = { mirror = "stand_right" },
    walk_left = { mirror = "walk_right" },
  },
}

-- Ways in and out. The side_ animations are shown in a north-south wall.

local door_side_right = [[
  ................
  ....kkkkkk......
  ....kfeedk......
  ....keddck......
  ....keddck......
  ....keddck......
  ....k4432k......
  ....keddck......
  ....keddck......
  ....keddck......
  ....keddck......
  ....keddck......
  ....keddck......
  ....keddck......
  ....k4432k......
  ....keddck......
  ....keddck......
  ....kdccbkz.....
  ....kcbbakz.....
  ....kcbbakz.....
  ....k2111kz.....
  ....kcbbakz.....
  ....ycbbaez.....
  ....kcbbakz.....
  ....kcbbakz.....
  ....k2111kz.....
  ....kbbaakz.....
  ....kkkkkkz.....]]
sprite "door" {
  [[
    ....kkkkkkkk....
    ..kk45355354kk..
    .k554434434443k.
    k3544kkkkkk4432k
    k533kbbbbbbk323k
    k54kbcbccbcbk43k
    k54bdcbdcbdcb43k
    k32cdcbdcbdcb21k
    k54343333343243k
    k44111111111133k
    k43cdcbdcbdcb32k
    k32cdcbdcbdcb21k
    k54cdcbdcbyeb43k
    k44cdcbdcbeab33k
    k43cdcbdcbdcb32k
    k32cdcbdcbdcb21k
    k54343333343243k
    k43111111111132k
    k43cdcbdcbdcb32k
    k33ccbbccbccb22k
    k22bbbabbabba11k
    kkkkkkkkkkkkkkkk]],
  animations = {
    side_right = { door_side_right },
    side_left = { door_side_right },
  },
}

sprite "door_open" {
  [[
    ....kkkkkkkk....
    ..kk45355354kk..
    .k554434434443k.
    k3544kkkkkk4432k
    k533bkkkkkkk323k
    k54bckkkkkkkk43k
    k54dckkkkkkkk43k
    k32dckkkkkkkk21k
    k5443kkkkkkkk43k
    k4411kkkkkkkk33k
    k43dckkkkkkkk32k
    k32dckkkkkkkk21k
    k54dckkkkkkkk43k
    k44dckkkkkkkk33k
    k43dckkkkkkkk32k
    k32dckkkkkkkk21k
    k5443kkkkkkkk43k
    k4311KKKKKKKK32k
    k43dcK1KK1K1K32k
    k33cb1111111122k
    k22b61661616111k
    kkk6666666666kkk]],
  animations = {
    side_right = {
      [[
        ................
        ................
        ...kkkkkkkkkkkk.
        ...kfeeeeeeeedk.
        ...kdcbdcbdccbk.
        ...k3433333432k.
        ...k1111111111k.
        ...kdcbdcbdccbk.
        ...kdcbdcbdyebk.
        ...kdcbdcbdeabk.
        ...k3433333432k.
        ...k1111111111k.
        ...kccbccbccbbk.
        ...kkkkkkkkkkkk.
        ....zzzzzzzzzzz.
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................]],
    },
    side_left = { mirror = "side_right" },
  },
}

sprite "gate" {
  [[
    ....kkkkkkkk....
    ..kk45355354kk..
    .k554434434443k.
    k3544kkkkkk4432k
    k533k..41..k323k
    k54k41.41.41k43k
    k54k41.41.41k43k
    k32k41.41.41k21k
    k54353353353343k
    k44K3KK3KK3KK33k
    k43k41.41.41k32k
    k32k41.41.41k21k
    k54k41.41.41k43k
    k44353353353333k
    k43K3KK3KK3KK32k
    k32k41.41.41k21k
    k54k41.41.41k43k
    k43353353353332k
    k43K3KK3KK3KK32k
    k33k41.41.41k22k
    k22k5..5..5.k11k
    kkkk........kkkk]],
}

sprite "gate_open" {
  [[
    ....kkkkkkkk....
    ..kk45355354kk..
    .k554434434443k.
    k3544kkkkkk4432k
    k533k..41..k323k
    k54k41.41.41k43k
    k54k41.41.41k43k
    k32k5..5..5.k21k
    k54k........k43k
    k44k........k33k
    k43k........k32k
    k32k........k21k
    k54k........k43k
    k44k........k33k
    k43k........k32k
    k32k........k21k
    k54k........k43k
    k43k........k32k
    k43k........k32k
    k33k........k22k
    k22k........k11k
    kkkk........kkkk]],
}

sprite "stairs" {
  [[
    ....kkkkkkkk....
    ..kk45355354kk..
    .k554434434443k.
    k3544kkkkkk4432k
    k533kkkkkkkk323k
    k54kkkkkkkkkk43k
    k54kkkkkkkkkk43k
    k32K11111111121k
    k54K11111111143k
    k44kkkkkkkkkk33k
    k43122222222232k
    k32122222222221k
    k54KKKKKKKKKK43k
    k44133333333333k
    k43122222222232k
    k32KKKKKKKKKK21k
    k54244444444443k
    k43233333333332k
    k43111111111132k
    k33355555555522k
    k22344444444411k
    kkk2222222222kkk]],
  animations = {
    side_right = {
      [[
        ................
        ............kkkk
        ........kkkk211K
        ....kkkk3221211K
        kkkk43323221211K
        544343323221211K
        544343323221221K
        544343323221211K
        543343323221211K
        544343223321211K
        544343323211211K
        54434332322121KK
        544344323221211K
        544343323221211K
        544343323221211K
        554343323221kkkk
        54434332KKKKkkkk
        54431111KKKKkkkk
        22221111KKKKkkkk
        kkkkkkkkkkkkkkkk]],
    },
    side_left = { mirror = "side_right" },
  },
}

sprite "stairs_down" {
  [[
    5555555555555555
    5444444444444443
    54kkkkkkkkkkkk43
    54kkkkkkkkkkkk43
    54k1111111111k43
    54kKKKKKKKKKKk43
    54kKKKKKKKKKKk43
    54k2222222222k43
    54k1111111111k43
    54kKKKKKKKKKKk43
    54k3333333333k43
    54k2222222222k43
    54k2222222222k43
    54k4444444444k43
    54k3333333333k43
    53k3333333333k33]],
}

-- A threshold stone, shown for an exit with no sprite.
sprite "placeholder_exit" {
  [[
    ................
    .66666666666666.
    .66666666666668.
    .66666666666668.
    .666666ff666668.
    .66666feee66668.
    .6666fe66ed6668.
    .666fe6666ed668.
    .6666fe66ed6668.
    .66666eeed66668.
    .666666ed666668.
    .66666666666668.
    .66666666666668.
    .66666666666668.
    .68888888888888.
    ................]],
}
